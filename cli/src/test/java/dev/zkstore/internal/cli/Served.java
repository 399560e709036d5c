package dev.zkstore.internal.cli;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;

/** {@code zkstore serve} in a process of its own. */
final class Served implements AutoCloseable {
  final Process process;
  final String connectString;
  private final Path messages;

  Served(Path folder, Object... options) throws IOException {
    messages = Files.createTempFile(folder, "serve", ".txt");
    Object[] args = Stream.concat(Stream.of("serve"), Stream.of(options)).toArray();
    process = Cli.process(args).redirectError(messages.toFile()).start();
    connectString = process.inputReader().readLine();
    assertThat(connectString).as(messages()).startsWith("127.0.0.1:");
  }

  static ZooKeeper connect(String connectString) throws IOException, InterruptedException {
    CountDownLatch connected = new CountDownLatch(1);
    ZooKeeper client =
        new ZooKeeper(
            connectString,
            120_000,
            event -> {
              if (event.getState() == KeeperState.SyncConnected) {
                connected.countDown();
              }
            });
    assertThat(connected.await(2, MINUTES)).isTrue();
    return client;
  }

  String messages() throws IOException {
    return Files.readString(messages);
  }

  /** As {@code kill -9} does. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
