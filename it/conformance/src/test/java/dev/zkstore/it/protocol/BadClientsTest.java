package dev.zkstore.it.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Artifacts;
import dev.zkstore.ZkStore;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Jvm;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.it.support.RealZooKeeper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bad client loses at most its own connection, and holds bounded memory. */
class BadClientsTest {
  private static final int FUZZED_REQUESTS = Integer.getInteger("fuzz.requests", 15_000);
  private static final long FUZZ_SEED = Long.getLong("fuzz.seed", 1);

  /** A store in a JVM of its own, whose small heap a leak would soon fill. */
  static final class SmallStore {
    private SmallStore() {}

    public static void main(String[] args) throws IOException {
      try (ZkStore store = ZkStore.builder().start()) {
        System.out.println(store.port());
        System.in.readAllBytes();
      }
    }
  }

  @Test
  void garbageInPlaceOfAHandshakeHarmsNobodyElse() {
    Random random = new Random(FUZZ_SEED);
    try (ZkStore store = ZkStore.builder().start();
        RawClient good = RawClient.connect(store.port())) {
      good.open(90_000);
      for (int i = 0; i < 300; i++) {
        byte[] garbage = new byte[random.nextInt(80)];
        random.nextBytes(garbage);
        try (RawClient bad = RawClient.connect(store.port())) {
          bad.write(i % 2 == 0 ? garbage : new Out().buffer(garbage).bytes());
        }
        assertThat(good.create("/n", null, 2).err()).isZero();
      }
    }
  }

  @Test
  void clientsThatStallOrNeverReadFitInASmallHeap() throws Exception {
    Process process =
        Jvm.command(
                Jvm.testClassPath(),
                List.of("-Xmx400m", "-XX:+ExitOnOutOfMemoryError"),
                SmallStore.class.getName())
            .start();
    List<AutoCloseable> bad = new ArrayList<>();
    int port = Integer.parseInt(process.inputReader().readLine());
    try (RawClient good = RawClient.connect(port)) {
      good.open(90_000);
      good.create("/big", new byte[500_000], 0);
      // 500 MB are announced and never sent.
      for (int i = 0; i < 500; i++) {
        RawClient half = RawClient.connect(port);
        bad.add(half);
        half.open(90_000);
        half.write(new Out().i32(1_000_000).i32(1).bytes());
      }
      // Gigabytes of replies are asked for and never read.
      bad.add(flood(port, Calls.getData("/big")));
      bad.add(flood(port, Calls.getData("/")));
      // So are 100 MB of events.
      RawClient deaf = RawClient.connect(port);
      bad.add(deaf);
      deaf.open(90_000);
      deaf.call(Op.ADD_WATCH, new Out().string("/").i32(1));
      String longPath = "/" + "p".repeat(200_000);
      good.create(longPath, null, 0);
      for (int i = 0; i < 500; i++) {
        assertThat(good.call(Op.SET_DATA, new Out().string(longPath).buffer(null).i32(i)).err())
            .isZero();
      }
      assertThat(Stream.generate(deaf::read).takeWhile(Objects::nonNull).count()).isLessThan(500);
      // One request asks for a reply of a gigabyte.
      RawClient greedy = RawClient.connect(port);
      bad.add(greedy);
      greedy.open(90_000);
      greedy.send(
          1,
          Op.MULTI_READ,
          Calls.multi(Op.MULTI_READ, Collections.nCopies(2000, Calls.getData("/big"))).body(0));
      assertThat(greedy.read()).isNull();
      assertThat(good.create("/still-served", null, 0).err()).isZero();
    } finally {
      for (AutoCloseable client : bad) {
        client.close();
      }
      process.getOutputStream().close();
      Await.until("the store to close", () -> !process.isAlive());
    }
    assertThat(process.exitValue()).isZero();
    assertThat(process.errorReader().lines())
        .filteredOn(line -> line.contains("Closing the connection"))
        .map(line -> line.substring(line.lastIndexOf(": ") + 2))
        .containsExactly(
            "it has not read 64 MiB of events", "the reply to its multiRead would pass 64 MiB");
  }

  @Test
  void afterFuzzedRequestsTheStoreServesAndZooKeeperBootsFromItsLog(@TempDir Path directory)
      throws IOException {
    long zxid;
    int nodes;
    try (ZkStore store =
        ZkStore.builder().dataDir(directory).set("forceSync", "no").set("skipACL", "yes").start()) {
      fuzz(store.port());
      try (RawClient good = RawClient.connect(store.port())) {
        good.open(90_000);
        assertThat(good.create("/still-served", null, 0).err()).isZero();
      }
      store.stop();
      zxid = store.tree().zxid();
      nodes = store.tree().size();
    }
    // Without the final snapshot, the whole log has to be replayed.
    Files.delete(directory.resolve("version-2/snapshot." + Long.toHexString(zxid)));
    try (Artifacts files = Artifacts.open(directory)) {
      assertThat(files.warnings()).as("seed " + FUZZ_SEED).isEmpty();
      assertThat(files.tree().zxid()).isEqualTo(zxid).isGreaterThan(FUZZED_REQUESTS / 10);
      assertThat(files.tree().size()).isEqualTo(nodes);
    }
    try (RealZooKeeper real =
        RealZooKeeper.builder()
            .dataDir(directory)
            .set("extendedTypesEnabled", "true")
            .set("tickTime", "60000")
            .start()) {
      assertThat(real.output()).doesNotContain("Digests are not matching");
      // ZooKeeper counts the root twice.
      assertThat(RawClient.word(real.port(), "srvr")).contains("Node count: " + (nodes + 1) + "\n");
    }
  }

  /** Sends generated requests with a few bytes changed. Each is answered or closes its socket. */
  private static void fuzz(int port) {
    Random random = new Random(FUZZ_SEED);
    RawClient client = null;
    for (Step step : Generator.script(FUZZ_SEED, FUZZED_REQUESTS, false)) {
      if (step instanceof Step.Send send) {
        if (client == null) {
          client = RawClient.connect(port);
          client.open(900_000);
        }
        Call call = send.calls().get(0);
        int opcode = random.nextInt(30) == 0 ? random.nextInt(125) - 9 : call.opcode();
        client.send(1, opcode, mutated(call.body(0), random));
        byte[] frame = client.readFrame();
        while (frame != null && ByteBuffer.wrap(frame).getInt() == -1) {
          frame = client.readFrame();
        }
        if (frame == null) {
          client.close();
          client = null;
        }
      }
    }
  }

  private static byte[] mutated(byte[] body, Random random) {
    byte[] bytes = body.clone();
    for (int left = random.nextInt(3); left > 0 && bytes.length > 4; left--) {
      int at = random.nextInt(bytes.length - 3);
      switch (random.nextInt(4)) {
        case 0 -> bytes[at + 3] ^= (byte) (1 << random.nextInt(8));
        case 1 -> ByteBuffer.wrap(bytes).putInt(at, random.nextInt(9) - 2);
        case 2 -> ByteBuffer.wrap(bytes).putInt(at, Integer.MAX_VALUE - random.nextInt(9));
        default -> bytes = Arrays.copyOf(bytes, at);
      }
    }
    return bytes;
  }

  /** Sends one request over and over, reading nothing, until the store takes no more. */
  private static SocketChannel flood(int port, Call call) throws IOException {
    SocketChannel channel =
        SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    new RawClient(channel.socket()).open(90_000);
    channel.configureBlocking(false);
    Out many = new Out();
    for (int i = 0; i < 1000; i++) {
      many.buffer(new Out().i32(i).i32(call.opcode()).raw(call.body(0)).bytes());
    }
    ByteBuffer frames = ByteBuffer.wrap(many.bytes());
    try (Selector selector = Selector.open()) {
      channel.register(selector, SelectionKey.OP_WRITE);
      for (long sent = 0; selector.select(300) > 0; selector.selectedKeys().clear()) {
        sent += channel.write(frames.hasRemaining() ? frames : frames.rewind());
        assertThat(sent).as("bytes taken from a client that never reads").isLessThan(200_000_000);
      }
    }
    return channel;
  }
}
