package dev.zkstore.internal.engine.external;

import static dev.zkstore.internal.engine.external.ExternalStore.CREDENTIALS;

import dev.zkstore.internal.client.Bodies;
import dev.zkstore.internal.client.Client;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.state.Owners;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Request.Create;
import dev.zkstore.model.Acl;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.ZkStoreException;
import java.util.function.BiConsumer;

/** Makes a seed's nodes below a chroot, through the protocol. */
final class ChrootLoader {
  /** The protocol moves a sequence counter only by creating a child, one at a time. */
  private static final int MAX_COUNTER_STEPS = 1_000_000;

  private static final int MULTI_BYTES = 100_000;

  private final State seed;
  private long counterSteps;

  /** Refuses, before anything is written, a seed that a chroot cannot hold or get rid of. */
  ChrootLoader(Seeded seeded, boolean hasCredentials) {
    seed = seeded.start().state();
    if (!seeded.keptSessions().containsAll(seed.index().sessions().keySet())) {
      throw ExternalStore.unsupported("let a seed's sessions expire", "Use sessions=keep or drop");
    }
    if (seed.walk(ZPaths.ZOOKEEPER).anyMatch(node -> !ZPaths.isBuiltIn(node.path()))) {
      throw ExternalStore.unsupported(
          "seed quotas or other nodes under /zookeeper, which is outside its chroot",
          "Give the seed drop=/zookeeper");
    }
    forEachNode((path, node) -> check(path, node, hasCredentials));
  }

  private void check(String path, Znode node, boolean hasCredentials) {
    long steps = steps(path, node);
    counterSteps += steps;
    if (steps < 0 || counterSteps > MAX_COUNTER_STEPS) {
      throw ExternalStore.unsupported(
          "bring the sequence counter of " + Texts.quote(path) + " to " + node.cversion,
          "It moves only by creating children, and %s are the limit. Lay a YAML seed with another sequence over it"
              .formatted(MAX_COUNTER_STEPS));
    }
    boolean removable =
        node.children().size() == 0
            || anyoneMay(Acl.ADMIN, node)
            || (anyoneMay(Acl.READ, node) && anyoneMay(Acl.DELETE, node));
    boolean hashless = node.acl.stream().anyMatch(entry -> entry.id().endsWith(":x"));
    if (!removable && (hashless || !hasCredentials)) {
      throw ExternalStore.unsupported(
          "remove the children of " + Texts.quote(path) + " afterwards, because of its ACL",
          hashless
              ? "No password matches an ACL without its hash. Give the seed acls=open"
              : "Give the seed acls=open, or set %s to user:password".formatted(CREDENTIALS));
    }
  }

  private static boolean anyoneMay(int permission, Znode node) {
    return node.acl.stream()
        .anyMatch(
            entry -> entry.scheme().equals("world") && (entry.permissions() & permission) != 0);
  }

  /** How far the counter is ahead of what creating the children gives. */
  private static long steps(String path, Znode node) {
    return (long) node.cversion - node.children().size() + (path.equals(ZPaths.ROOT) ? 1 : 0);
  }

  boolean hasEphemerals() {
    return seed.index().owners().stream().anyMatch(id -> !seed.index().ephemerals(id).isEmpty());
  }

  /** Creates the chroot below {@code parent}. The server's counter makes its name a fresh one. */
  String createChroot(Client client, String parent) {
    String prefix = ZPaths.child(parent, "zkstore-");
    String[] created = new String[1];
    client.send(
        OpCode.CREATE,
        Bodies.create(prefix, seed.root().data, Create.SEQUENTIAL),
        (error, reply) -> {
          if (error != 0) {
            throw client.refusal("create a chroot below", parent, error);
          }
          created[0] = reply.readText();
        });
    client.await(0);
    return created[0];
  }

  void load(Client client, String chroot) {
    try {
      sendAll(client, chroot);
    } catch (ZkStoreException e) {
      if (client.isOpen()) {
        throw e;
      }
      throw new ZkStoreException(
          e.getMessage() + ". A server does that if a seed's node exceeds its jute.maxbuffer", e);
    }
  }

  /** ACLs come last, since they may forbid the steps before. */
  private void sendAll(Client client, String chroot) {
    forEachNode(
        (path, node) -> {
          if (!path.equals(ZPaths.ROOT)) {
            create(client, ZPaths.under(chroot, path), node);
          }
        });
    forEachNode(
        (path, node) -> {
          String target = ZPaths.under(chroot, path);
          advanceCounter(client, target, node, steps(path, node));
          if (!node.acl.equals(Acl.OPEN)) {
            client.send(
                OpCode.SET_ACL,
                Bodies.setAcl(target, node.acl),
                expectSuccess(client, "set the ACL of", target));
          }
        });
    client.await(0);
  }

  private static void create(Client client, String path, Znode node) {
    NodeMode mode = node.mode();
    Client.Handler handler = expectSuccess(client, "create", path);
    if (mode == NodeMode.CONTAINER) {
      client.send(
          OpCode.CREATE_CONTAINER, Bodies.create(path, node.data, Create.CONTAINER), handler);
    } else if (mode == NodeMode.TTL) {
      client.send(
          OpCode.CREATE_TTL,
          Bodies.create(path, node.data, Create.TTL)
              .andThen(out -> out.writeLong(Owners.ttlMillis(node.owner))),
          (error, reply) -> {
            if (error == ErrorCode.UNIMPLEMENTED.code()) {
              throw ExternalStore.unsupported(
                  "seed TTL nodes on " + client.server(), "It needs extendedTypesEnabled=true");
            }
            handler.reply(error, reply);
          });
    } else {
      int flags = mode == NodeMode.EPHEMERAL ? Create.EPHEMERAL : 0;
      client.send(OpCode.CREATE, Bodies.create(path, node.data, flags), handler);
    }
  }

  private static void advanceCounter(Client client, String path, Znode node, long steps) {
    String name = "_";
    while (node.children().get(name) != null) {
      name += "_";
    }
    String child = ZPaths.child(path, name);
    int perMulti = Math.max(1, MULTI_BYTES / (6 * child.length() + 100));
    for (long left = steps; left > 0; left -= perMulti) {
      long pairs = Math.min(left, perMulti);
      client.send(
          OpCode.MULTI,
          out -> {
            for (int i = 0; i < pairs; i++) {
              Bodies.create(child, null, 0).accept(multiHeader(out, OpCode.CREATE));
              Bodies.delete(child).accept(multiHeader(out, OpCode.DELETE));
            }
            multiHeader(out, -1);
          },
          (error, reply) -> {
            if (error != 0 || reply.readInt() == OpCode.ERROR) {
              throw client.refusal(
                  "move the sequence counter of",
                  path,
                  error != 0 ? error : ErrorCode.RUNTIME_INCONSISTENCY.code());
            }
          });
    }
  }

  private static JuteOut multiHeader(JuteOut out, int opcode) {
    return out.writeInt(opcode).writeBool(opcode == -1).writeInt(-1);
  }

  private static Client.Handler expectSuccess(Client client, String action, String path) {
    return (error, reply) -> {
      if (error != 0) {
        throw client.refusal(action, path, error);
      }
    };
  }

  private void forEachNode(BiConsumer<String, Znode> action) {
    for (Walk walk = seed.walkAll(); walk.next(); ) {
      String path = walk.path();
      if (path.equals(ZPaths.ZOOKEEPER)) {
        walk.skipChildren();
      } else {
        action.accept(path, walk.node());
      }
    }
  }
}
