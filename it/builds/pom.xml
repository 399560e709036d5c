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

  <properties>
    <!-- These JVMs live for seconds, too short for the optimizing compiler to pay. -->
    <lean.jvm>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</lean.jvm>
    <builds.repository>${project.build.directory}/local-repo</builds.repository>
  </properties>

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

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <configuration>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <localRepositoryPath>${builds.repository}</localRepositoryPath>
          <settingsFile>src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <goals>
            <goal>verify</goal>
          </goals>
          <postBuildHookScript>verify</postBuildHookScript>
          <mavenOpts>${lean.jvm}</mavenOpts>
          <properties>
            <argLine>${lean.jvm}</argLine>
          </properties>
          <parallelThreads>2</parallelThreads>
          <timeoutInSeconds>900</timeoutInSeconds>
          <streamLogsOnFailures>true</streamLogsOnFailures>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <properties>
        <invoker.test>example</invoker.test>
        <invoker.streamLogs>true</invoker.streamLogs>
      </properties>
    </profile>
  </profiles>
</project>
