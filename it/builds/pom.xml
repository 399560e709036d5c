<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.zkstore</groupId>
    <artifactId>zkstore-it</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>zkstore-it-builds</artifactId>
  <name>zkstore example builds</name>
  <description>Real Maven builds that use the plugin and the extension.</description>

  <dependencies>
    <dependency>
      <groupId>dev.zkstore</groupId>
      <artifactId>zkstore-junit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.zkstore</groupId>
      <artifactId>zkstore-maven-plugin</artifactId>
    </dependency>
  </dependencies>
</project>
