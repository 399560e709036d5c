package dev.zkstore.internal.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Artifacts;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TimeZone;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreZipTest {
  @TempDir Path temp;

  @Test
  void equalFilesGiveTheSameBytesWhateverTheirTimesAndTheZone() throws IOException {
    Path first = temp.resolve("first");
    HostedStore.start(new StoreBuilder().node("/a", "b"), first, null).close();
    Path second = temp.resolve("second");
    FileUtils.copyDirectory(first.toFile(), second.toFile());
    for (var file : FileUtils.listFiles(second.toFile(), null, true)) {
      assertThat(file.setLastModified(1_000_000_000_000L)).isTrue();
    }

    StoreZip.write(first, false, temp.resolve("first.zip"));
    TimeZone zone = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      StoreZip.write(second, false, temp.resolve("second.zip"));
    } finally {
      TimeZone.setDefault(zone);
    }

    assertThat(temp.resolve("first.zip")).hasSameBinaryContentAs(temp.resolve("second.zip"));
    try (Artifacts files = Artifacts.open(temp.resolve("second.zip"))) {
      assertThat(files.tree().get("/a").text()).isEqualTo("b");
    }
  }

  @Test
  void noByteOfWhatAFilterHidesIsZipped() throws IOException {
    String production =
        """
        /app: {data: HIDDEN, acl: "digest:admin:HIDDEN1=:cdrwa"}
        /app/public: shown
        /app/secrets: {data: HIDDEN, acl: "digest:bob:HIDDEN2=:cdrwa"}
        /app/other: {data: HIDDEN, acl: "digest:eve:HIDDEN3=:cdrwa"}
        """;
    Path source = temp.resolve("production");
    StoreBuilder builder = new StoreBuilder();
    builder.seed(Seed.yaml(production));
    HostedStore.start(builder, source, null).close();
    builder = new StoreBuilder();
    builder.seed(Seed.of(source).keep("/app/public").keep("/app/secrets").blank("/app/secrets"));
    HostedStore.start(builder, temp.resolve("store"), null).close();

    StoreZip.write(temp.resolve("store"), false, temp.resolve("store.zip"));

    StringBuilder bytes = new StringBuilder();
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(temp.resolve("store.zip")))) {
      while (zip.getNextEntry() != null) {
        bytes.append(new String(zip.readAllBytes(), ISO_8859_1));
      }
    }
    assertThat(bytes).contains("shown", "bob:x").doesNotContain("HIDDEN");
  }

  @Test
  void tokenThatAKilledBuildLeftIsNotZipped() throws IOException {
    Path directory = temp.resolve("store");
    HostedStore.start(new StoreBuilder().node("/a", "b"), directory, null).close();
    Files.writeString(directory.resolve("control.token"), "secret");

    StoreZip.write(directory, false, temp.resolve("store.zip"));

    try (ZipFile zip = new ZipFile(temp.resolve("store.zip").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .isNotEmpty()
          .allMatch(name -> name.matches("version-2/(snapshot|log)\\.\\p{XDigit}+"));
    }
  }
}
