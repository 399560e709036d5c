<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.zkstore</groupId>
    <artifactId>zkstore-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>zkstore-it</artifactId>
  <packaging>pom</packaging>
  <name>zkstore integration tests</name>
  <description>Tests against real ZooKeeper and real builds. Not published.</description>

  <modules>
    <module>conformance</module>
    <module>bench</module>
    <!-- Last, so that the demo ends with the example. -->
    <module>builds</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.site.skip>true</maven.site.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Real applications on zkstore. Their downloads are large. -->
      <id>applications</id>
      <modules>
        <module>applications</module>
      </modules>
    </profile>
  </profiles>
</project>
