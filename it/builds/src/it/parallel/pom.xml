<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- Each module inherits a store, and none names a port. -->
  <groupId>com.example.parallel</groupId>
  <artifactId>parallel</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <modules>
    <module>a</module>
    <module>b</module>
    <module>c</module>
    <module>d</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.zkstore</groupId>
        <artifactId>zkstore-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <configuration>
          <seeds>
            <seed>node:/module=${project.artifactId}</seed>
          </seeds>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>start</goal>
              <goal>stop</goal>
              <goal>tree</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
