<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>junit-versions</artifactId>
    <version>1</version>
  </parent>
  <artifactId>jupiter-5.10</artifactId>

  <properties>
    <jupiter.version>5.10.2</jupiter.version>
    <!-- This line also shows that the extension needs no AssertJ. -->
    <maven.test.dependency.excludes>org.assertj:assertj-core</maven.test.dependency.excludes>
  </properties>
</project>
