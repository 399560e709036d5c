package dev.zkstore.it.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.zkstore.it.support.Await;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A client in another process, used as a person at a terminal would use it. */
public final class Console implements AutoCloseable {
  private static final Path PYTHON = Path.of("/usr/bin/python3");
  private static final Path KAZOO = Path.of("/usr/lib/python3/dist-packages/kazoo");
  private static final Path C_CLIENT = Path.of("/usr/lib/zookeeper/bin/cli_mt");

  private final Path output = Files.createTempFile("console", ".txt");
  private final Process process;
  private int position;

  Console(ProcessBuilder command) throws IOException {
    process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  /** Runs a function of {@code kazoo_scenarios.py}. Skips the test where kazoo is absent. */
  public static Console kazoo(String scenario, String address)
      throws IOException, URISyntaxException {
    assumeTrue(Files.isDirectory(KAZOO), "needs Debian's python3-kazoo");
    Path script = Path.of(Console.class.getResource("kazoo_scenarios.py").toURI());
    return new Console(
        new ProcessBuilder(PYTHON.toString(), "-u", script.toString(), scenario, address));
  }

  /** Runs the C client's shell. Skips the test where it is absent. */
  public static Console nativeShell(String address, String... options) throws IOException {
    assumeTrue(Files.isExecutable(C_CLIENT), "needs Debian's zookeeper-bin");
    List<String> command = new ArrayList<>(List.of(C_CLIENT.toString(), "--host", address));
    command.addAll(List.of(options));
    return new Console(new ProcessBuilder(command));
  }

  public Console type(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  /** Waits for each text in turn, after all that was expected before. */
  public Console expect(String... texts) throws IOException {
    for (String text : texts) {
      Await.value(text, this::unread, unread -> unread.contains(text) || !process.isAlive());
      String unread = unread();
      assertThat(unread).contains(text);
      position += unread.indexOf(text) + text.length();
    }
    return this;
  }

  public void expectSuccess() throws IOException, InterruptedException {
    boolean ended = process.waitFor(Await.DEADLINE.toSeconds(), SECONDS);
    assertThat(ended).as("ended after printing:%n%s", unread()).isTrue();
    assertThat(process.exitValue()).as("status after printing:%n%s", unread()).isZero();
  }

  private String unread() throws IOException {
    return new String(Files.readAllBytes(output), UTF_8).substring(position);
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    Files.delete(output);
  }
}
