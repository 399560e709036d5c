package dev.zkstore.it.protocol;

import dev.zkstore.it.protocol.Step.Hello;
import dev.zkstore.it.support.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a script from a seed. The same seed always gives the same script. */
final class Generator {
  /** The servers' bounds on session timeouts: so long that no session expires in a script. */
  static final int LEAST_TIMEOUT = 1_000_000;

  static final int MOST_TIMEOUT = 2_000_000;

  private static final int CLIENTS = 4;
  private static final List<String> LIMITS =
      List.of(
          "count=3,bytes=-1",
          "count=-1,bytes=10",
          "count=-1,bytes=-1=;byteHardLimit=-1;countHardLimit=3",
          "count=-1,bytes=-1=;byteHardLimit=12;countHardLimit=-1",
          "count=2,bytes=4=;byteHardLimit=400;countHardLimit=5",
          "count=9,bytes=900=;byteHardLimit=6;countHardLimit=1",
          "nonsense");

  private final Random random;
  private final Vocabulary words;
  private final boolean pipelines;
  private final List<Step> script = new ArrayList<>();
  private final boolean restarts;
  private int operations;

  private Generator(long seed, boolean pipelines) {
    // Neighbouring seeds would otherwise begin alike.
    random = new Random(new SplittableRandom(seed).nextLong());
    words = new Vocabulary(random);
    this.pipelines = pipelines;
    restarts = words.chance(50);
  }

  /**
   * A script of at least this many operations.
   *
   * @param pipelines false under hard quotas, which ZooKeeper checks against whatever it happens to
   *     have applied so far
   */
  static List<Step> script(long seed, int operations, boolean pipelines) {
    Generator generator = new Generator(seed, pipelines);
    // A restart masks child order from then on, so it comes late, and not in every script.
    int calm = generator.restarts ? operations * 2 / 3 : operations;
    while (generator.operations < operations) {
      if (generator.operations > calm && generator.random.nextInt(operations / 8 + 1) == 0) {
        generator.add(new Step.Restart());
      }
      generator.move();
    }
    return generator.script;
  }

  private void move() {
    int client = random.nextInt(CLIENTS);
    int roll = random.nextInt(1000);
    if (roll < 20) {
      reconnect(client);
    } else if (roll < 45) {
      add(new Step.Risk(client, auth()));
    } else if (roll < 53) {
      add(new Step.Risk(client, Calls.bare(Op.CLOSE_SESSION)));
    } else if (roll < 57) {
      add(new Step.Risk(client, Calls.bare(words.pick(0, 10, 13, -1, 20, 23, 99, 108, -12))));
    } else if (roll < 66) {
      quota(client);
    } else if (roll < 68) {
      crowd(client);
    } else if (roll < 76) {
      unlock(client);
    } else if (roll < 91) {
      send(client, List.of(malformed(request())));
    } else {
      send(client, several(words.chance(10) ? 2 + random.nextInt(10) : 1, this::request));
    }
  }

  private void add(Step step) {
    script.add(step);
    operations += step.operations();
  }

  private void send(int client, List<Call> calls) {
    int start = 0;
    for (int end = 1; end <= calls.size(); end++) {
      if (!pipelines || end == calls.size() || racesWithTheNext(calls.get(end - 1))) {
        add(new Step.Send(client, calls.subList(start, end)));
        start = end;
      }
    }
  }

  /**
   * Until ZooKeeper has applied them, it overlooks a new ACL, and takes a container that was made
   * with ephemeral flags for ephemeral.
   */
  private static boolean racesWithTheNext(Call call) {
    return call.opcode() == Op.SET_ACL || call.text().matches(".*create/19 .* flags=[13].*");
  }

  private void reconnect(int client) {
    Hello hello = words.chance(60) ? Hello.RESUME : words.pick(List.of(Hello.values()));
    int timeout = words.pick(-1, 0, 1, LEAST_TIMEOUT + 1, MOST_TIMEOUT, Integer.MAX_VALUE);
    add(new Step.Connect(client, hello, timeout, words.chance(70), words.chance(50)));
    if (words.chance(70)) {
      send(client, List.of(setWatches().withXid(-8)));
    }
  }

  private Call auth() {
    if (words.chance(80)) {
      return words.chance(12)
          ? Calls.authAsSuper()
          : Calls.auth("digest", words.pick(Vocabulary.CREDENTIALS));
    }
    String scheme =
        words.pick(Arrays.asList("ip", "digest", "world", "auth", "sasl", "x509", null));
    Call call = Calls.auth(scheme, words.chance(30) ? null : "amy:a");
    return words.chance(20) ? malformed(call) : call.withXid(words.pick(-4, 7));
  }

  /** Sets a quota as zkCli does, or reads or removes one. */
  private void quota(int client) {
    String top = "/zookeeper/quota/" + words.pick(List.of("a", "b"));
    // A boot recounts the outer of two nested quotas, as of whenever the last snapshot was taken.
    String node = restarts || words.chance(50) ? top : top + "/a";
    String limits = node + "/zookeeper_limits";
    String stats = node + "/zookeeper_stats";
    words.remember(node.substring("/zookeeper/quota".length()));

    // Nothing else writes to the stats node: ZooKeeper cannot boot once that holds other text.
    if (words.chance(40)) {
      send(client, List.of(Calls.getData(stats)));
    } else if (words.chance(25)) {
      send(client, List.of(Calls.delete(limits, -1), Calls.delete(stats, -1)));
    } else {
      String text = words.pick(LIMITS);
      send(
          client,
          List.of(
              Calls.create(top),
              Calls.create(node),
              Calls.create(limits, text, 0),
              Calls.setData(limits, text, -1),
              Calls.create(stats, "count=0,bytes=0", 0),
              Calls.getData(stats)));
    }
  }

  /** Grows and thins a large set of children, in which many names may share one hash code. */
  private void crowd(int client) {
    String parent = "/crowd" + random.nextInt(2);
    int colliding = words.pick(0, 50, 100);
    int flags = words.pick(0, 0, 1);
    int creates = words.pick(30, 80, 100);
    List<Call> calls = new ArrayList<>(List.of(Calls.create(parent)));
    for (int left = 10 + random.nextInt(90); left > 0; left--) {
      String name =
          words.chance(colliding)
              ? String.join("", several(5, () -> words.chance(50) ? "Aa" : "BB"))
              : "n" + random.nextInt(150);
      String path = parent + "/" + name;
      calls.add(words.chance(creates) ? Calls.create(path, "", flags) : Calls.delete(path, -1));
      if (left % 10 == 1) {
        calls.add(Calls.read(Op.GET_CHILDREN, parent, false));
      }
    }
    calls.add(Calls.about(Op.GET_EPHEMERALS, parent));
    calls.add(Calls.watch(Op.ADD_WATCH, parent, 1));
    send(client, calls);
  }

  /** Opens some ACLs again, or random ones would soon lock everybody out. */
  private void unlock(int client) {
    add(new Step.Risk(CLIENTS, Calls.authAsSuper()));
    send(CLIENTS, List.of(Calls.setAcl("/", Calls.OPEN, -1)));
    send(CLIENTS, several(3, () -> Calls.setAcl(words.likelyPath(), Calls.OPEN, -1)));
    send(client, List.of(Calls.bare(Op.WHO_AM_I)));
  }

  private Call malformed(Call call) {
    int length = call.body(0).length;
    if (words.chance(20)) {
      return call.startingWith(words.pick(-2, Integer.MIN_VALUE, Integer.MAX_VALUE, 100_000));
    }
    return call.resized(words.chance(75) ? random.nextInt(length + 1) : length + 3);
  }

  private Call request() {
    int roll = random.nextInt(100);
    Call call;
    if (roll < 38) {
      call = write(100);
    } else if (roll < 42) {
      call = Calls.setAcl(words.path(), words.acl(30), words.version());
    } else if (roll < 51) {
      call = Calls.multi(Op.MULTI, several(words.pick(0, 1, 2, 2, 3, 5), this::multiPart));
    } else if (roll < 54) {
      call = Calls.multi(Op.MULTI_READ, several(random.nextInt(4), this::multiReadPart));
    } else if (roll < 78) {
      call = read(words.pick(Op.EXISTS, Op.GET_DATA, Op.GET_CHILDREN, Op.GET_CHILDREN2));
    } else if (roll < 87) {
      int opcode =
          words.pick(
              Op.GET_ACL, Op.GET_ACL, Op.SYNC, Op.GET_EPHEMERALS, Op.GET_ALL_CHILDREN_NUMBER);
      call = Calls.about(opcode, words.path());
    } else if (roll < 90) {
      call = Calls.watch(Op.ADD_WATCH, words.path(), words.pick(0, 0, 0, 1, 1, 1, 2, -1));
    } else if (roll < 96) {
      int opcode = words.pick(Op.CHECK_WATCHES, Op.REMOVE_WATCHES);
      call = Calls.watch(opcode, words.path(), words.pick(1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 0, 6));
    } else if (roll < 98) {
      call = setWatches();
    } else {
      call = words.pick(List.of(Calls.bare(Op.PING), Calls.bare(Op.WHO_AM_I), Calls.reconfig()));
    }
    return words.chance(2) ? call.withXid(words.pick(0, -2, -4, -8, Integer.MIN_VALUE)) : call;
  }

  /** {@code sure} is how likely, in percent, a sound write is to be applied. */
  private Call write(int sure) {
    int roll = random.nextInt(10);
    if (roll < 5) {
      return create(sure);
    }
    return roll < 7
        ? Calls.delete(words.doomedPath(), words.version())
        : Calls.setData(words.path(), words.data(), words.version());
  }

  private Call create(int sure) {
    int opcode =
        words.pick(
            Op.CREATE, Op.CREATE, Op.CREATE2, Op.CREATE2, Op.CREATE_CONTAINER, Op.CREATE_TTL);
    int flags;
    if (opcode == Op.CREATE_TTL) {
      // ZooKeeper does not handle this opcode safely with other flags.
      flags = words.pick(5, 5, 5, 6);
    } else {
      flags = words.chance(85) ? words.pick(0, 0, 0, 0, 0, 1, 1, 2, 3, 4) : random.nextInt(9) - 1;
    }
    long ttl =
        words.chance(80) ? 3_600_000 : words.pick(List.of(0L, -1L, 1L, (1L << 40) - 1, 1L << 40));
    List<Calls.Grant> acl = words.acl(75);
    boolean plain = flags == 0 && Calls.OPEN.equals(acl);
    String path = words.newPath(flags == 2 || flags == 3 || flags == 6, plain ? sure : sure / 3);
    return Calls.create(opcode, path, words.data(), acl, flags, ttl);
  }

  private Call read(int opcode) {
    return Calls.read(opcode, words.path(), words.chance(60));
  }

  private Call multiPart() {
    if (words.chance(2)) {
      return stray();
    }
    return words.chance(20) ? Calls.check(words.path(), words.version()) : write(25);
  }

  private Call multiReadPart() {
    return words.chance(4) ? stray() : read(words.pick(Op.GET_DATA, Op.GET_CHILDREN));
  }

  /** An operation that one kind of multi, or both, cannot hold. */
  private Call stray() {
    return switch (random.nextInt(3)) {
      case 0 -> read(words.pick(Op.EXISTS, Op.GET_DATA, Op.GET_CHILDREN, Op.GET_CHILDREN2));
      case 1 -> Calls.setAcl(words.path(), Calls.OPEN, -1);
      default -> write(0);
    };
  }

  private Call setWatches() {
    Supplier<@Nullable List<@Nullable String>> paths =
        () -> words.chance(2) ? null : several(random.nextInt(3), words::path);
    return Calls.setWatches(words.pick(0, 1, 5, 30, 300), several(words.pick(3, 5), paths));
  }

  private static <T extends @Nullable Object> List<T> several(int count, Supplier<T> one) {
    return Stream.generate(one).limit(count).toList();
  }
}
