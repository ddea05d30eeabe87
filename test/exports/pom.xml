<?xml version="1.0" encoding="UTF-8"?>
<!-- Maestro's parser and engine, for `npm run test:exports`. Maven only fetches them: Java runs the driver from its source. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>tapscope</groupId>
  <artifactId>maestro-over-adb</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>dev.mobile</groupId>
      <artifactId>maestro-orchestra</artifactId>
      <version>2.10.0</version>
      <exclusions>
        <!-- This is only a POM, which Maestro's own names as a jar. -->
        <exclusion>
          <groupId>org.graalvm.js</groupId>
          <artifactId>js</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.graalvm.js</groupId>
      <artifactId>js-language</artifactId>
      <version>24.2.0</version>
    </dependency>
  </dependencies>
</project>
