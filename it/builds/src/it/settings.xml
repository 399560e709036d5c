<?xml version="1.0" encoding="UTF-8"?>
<!-- The builds copy what the outer local repository has, and download only the rest. -->
<settings>
  <profiles>
    <profile>
      <id>outer</id>
      <repositories>
        <repository>
          <id>outer</id>
          <url>@localRepositoryUrl@</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
          <!-- An installed zkstore must never stand in for the one under test. -->
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>outer</id>
          <url>@localRepositoryUrl@</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </pluginRepository>
      </pluginRepositories>
    </profile>
    <!-- The invoker passes on the outer build's -P, and Maven warns of a profile that it lacks. -->
    <profile>
      <id>demo</id>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>outer</activeProfile>
  </activeProfiles>
</settings>
