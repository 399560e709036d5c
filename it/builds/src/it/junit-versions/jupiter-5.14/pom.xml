<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>junit-versions</artifactId>
    <version>1</version>
  </parent>
  <artifactId>jupiter-5.14</artifactId>

  <properties>
    <jupiter.version>5.14.5</jupiter.version>
  </properties>
</project>
