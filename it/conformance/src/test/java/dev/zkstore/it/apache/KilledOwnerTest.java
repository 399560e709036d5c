package dev.zkstore.it.apache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Engine;
import dev.zkstore.ZkStore;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Jvm;
import dev.zkstore.it.support.RawClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledOwnerTest {
  /** A test JVM that never closes its store. */
  public static final class Owner {
    public static void main(String[] args) throws IOException {
      ZkStore store =
          ZkStore.builder().engine(Engine.apache().members(3)).dataDir(Path.of(args[0])).start();
      RawClient client = RawClient.connect(store.port());
      client.open(Clients.LONG_SESSION);
      client.create("/acknowledged", null, Clients.PERSISTENT);
      System.out.println("started");
      System.in.read();
    }
  }

  @Test
  void aKilledOwnerLeavesNoMemberAndLosesNoWrite(@TempDir Path directory) throws Exception {
    Process owner =
        Jvm.command(Jvm.testClassPath(), List.of(), Owner.class.getName(), directory.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    List<ProcessHandle> members;
    try {
      assertThat(owner.inputReader().readLine()).isEqualTo("started");
      members = owner.descendants().toList();
    } finally {
      owner.toHandle().destroyForcibly();
    }

    assertThat(members).hasSize(3);
    for (ProcessHandle member : members) {
      Await.until("member " + member.pid() + " to end", () -> Processes.hasEnded(member));
    }
    try (ZkStore reopened = ZkStore.builder().dataDir(directory).start()) {
      assertThat(reopened.tree().exists("/acknowledged")).isTrue();
    }
  }
}
