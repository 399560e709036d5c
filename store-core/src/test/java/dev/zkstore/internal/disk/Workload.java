package dev.zkstore.internal.disk;

import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.disk.store.StoreOpener;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Node;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Txns that a server could have logged, with the state after each. */
public final class Workload {
  private static final List<String> NAMES = List.of("a", "b", "c", "lock-0000000007", "é", "名");

  private final Random random;
  private final List<Txn> txns = new ArrayList<>();
  private final List<State> states = new ArrayList<>();

  public Workload(State start, long seed) {
    random = new Random(seed);
    states.add(start);
  }

  /** Txns of every kind, on the empty tree. */
  public static Workload random(long seed, int length) {
    return new Workload(State.EMPTY, seed).addRandom(length);
  }

  public List<Txn> txns() {
    return txns;
  }

  public State start() {
    return states.get(0);
  }

  public State last() {
    return states.get(states.size() - 1);
  }

  public State at(long zxid) {
    return states.stream().filter(state -> state.zxid() == zxid).findFirst().orElseThrow();
  }

  public Workload add(long session, Op op) {
    long zxid = last().zxid() + 1;
    return add(new Txn(zxid, 1_000_000 + 10 * zxid, session, txns.size(), op));
  }

  public Workload add(Txn txn) {
    txns.add(txn);
    states.add(last().apply(txn));
    return this;
  }

  public Workload create(String path, byte[] data) {
    int cversion = last().node(ZPaths.parent(path)).cversion + 1;
    return add(
        1,
        new Op.Create(
            OpType.CREATE, path, Data.of(data), Acl.OPEN, NodeMode.PERSISTENT, 0, cversion));
  }

  public Workload addRandom(int count) {
    for (int i = 0; i < count; i++) {
      List<Long> sessions = List.copyOf(last().index().sessions().keySet());
      int kind = random.nextInt(20);
      if (sessions.isEmpty() || kind == 0) {
        add(
            0x100_0000_0000_0000L + last().zxid(),
            new Op.CreateSession(1 + random.nextInt(60_000)));
        continue;
      }
      long session = pick(sessions);
      if (kind == 1) {
        add(session, new Op.CloseSession(last().index().ephemerals(session)));
      } else if (kind == 2) {
        add(session, new Op.Failure(-101));
      } else if (kind == 3) {
        add(
            session,
            new Op.Multi(List.of(write(last()), new Op.Failure(-103), new Op.Failure(-2))));
      } else if (kind < 6) {
        Op first = write(last());
        Op second = write(last().apply(new Txn(last().zxid() + 1, 0, session, 0, first)));
        add(session, new Op.Multi(List.of(new Op.Check("/", 1), first, second)));
      } else {
        add(session, write(last()));
      }
    }
    return this;
  }

  /** Appends and commits the txns after one zxid and up to another, one at a time. */
  public void writeTo(StoreFiles files, long after, long upTo) {
    for (int i = 0; i < txns.size(); i++) {
      if (txns.get(i).zxid() > after && txns.get(i).zxid() <= upTo) {
        files.append(txns.get(i), states.get(i + 1));
        files.commit();
      }
    }
  }

  /** Writes a whole directory, without a final snapshot. Returns its {@code version-2}. */
  public Path writeTo(Path directory, Options options) {
    StoreFiles files =
        StoreOpener.create(Disk.real(), options.build(), directory, new StartingPoint(start()));
    writeTo(files, -1, Long.MAX_VALUE);
    files.close(last(), false);
    return directory.resolve("version-2");
  }

  private Op write(State state) {
    List<String> paths =
        state.walk("/").map(Node::path).filter(path -> !path.startsWith("/zookeeper")).toList();
    String path = pick(paths);
    Znode node = state.node(path);
    String child = ZPaths.child(path, pick(NAMES));
    int kind = random.nextInt(10);
    if (kind < 5 && node.mode() != NodeMode.EPHEMERAL && state.node(child) == null) {
      NodeMode mode = kind < 2 ? NodeMode.PERSISTENT : pick(List.of(NodeMode.values()));
      OpType type =
          switch (mode) {
            case CONTAINER -> OpType.CREATE_CONTAINER;
            case TTL -> OpType.CREATE_TTL;
            default -> OpType.CREATE;
          };
      long ttl = mode == NodeMode.TTL ? 1 + random.nextInt(1_000_000) : 0;
      return new Op.Create(type, child, data(), acl(), mode, ttl, node.cversion + 1);
    } else if (kind < 7 && node.children().size() == 0) {
      return new Op.Delete(OpType.DELETE, path);
    } else if (kind == 7) {
      return new Op.SetAcl(path, acl(), node.aversion + 1);
    }
    return new Op.SetData(OpType.SET_DATA, path, data(), node.version + 1);
  }

  private Data data() {
    int length = random.nextInt(24) - 2;
    byte[] bytes = new byte[Math.max(0, length)];
    random.nextBytes(bytes);
    return length < 0 ? Data.NULL : Data.of(bytes);
  }

  private List<Acl> acl() {
    return random.nextInt(3) > 0
        ? Acl.OPEN
        : List.of(
            new Acl(random.nextInt(32), "ip", "10.0.0." + random.nextInt(3)), Acl.OPEN.get(0));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
