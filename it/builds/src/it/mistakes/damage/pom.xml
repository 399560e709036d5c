<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example.mistakes</groupId>
    <artifactId>mistakes</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>damage</artifactId>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.zkstore</groupId>
        <artifactId>zkstore-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <executions>
          <execution>
            <goals>
              <goal>report</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <source>${project.basedir}/data</source>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
