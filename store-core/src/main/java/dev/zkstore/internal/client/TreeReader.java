package dev.zkstore.internal.client;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.StateBuilder;
import dev.zkstore.internal.state.StoredStat;
import dev.zkstore.internal.state.Values;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.model.Acl;
import dev.zkstore.model.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a subtree from a server into a state, level by level. Use it once. */
public final class TreeReader {
  /**
   * What was read. Containers and TTL nodes look persistent, and the sessions are only those that
   * own a node.
   *
   * @param nodes how many were read
   * @param denied the nodes that could not be read, sorted. They and all below them are left out
   * @param masked the nodes whose digest ACLs the server showed without their hashes, sorted
   * @param startZxid the server's last zxid when the read began
   * @param mixed false if the state is the tree at {@code startZxid}, but for any ACL set since
   */
  public record Result(
      State state,
      int nodes,
      List<String> denied,
      List<String> masked,
      long startZxid,
      boolean mixed) {}

  private final Client client;
  private final String chroot;
  private final Predicate<String> wanted;
  private final Pacer pacer;
  private final IntConsumer progress;
  private final StateBuilder builder = new StateBuilder();
  private final Queue<String> toRead = new ArrayDeque<>();
  private final Queue<String> toList = new ArrayDeque<>();
  private final Map<List<Acl>, List<Acl>> acls = new HashMap<>();
  private final Set<Long> owners = new HashSet<>();
  private final List<String> denied = new ArrayList<>();
  private final List<String> masked = new ArrayList<>();
  private int nodes;
  private long newest;
  private boolean vanished;

  /**
   * Prepares a read. All other paths are relative to the chroot.
   *
   * @param wanted whether to read a node that has been found
   * @param rate requests a second, or 0 for no limit
   * @param progress is told the number of nodes so far, after each
   */
  public TreeReader(
      Client client, String chroot, Predicate<String> wanted, int rate, IntConsumer progress) {
    this.client = client;
    this.chroot = chroot;
    this.wanted = wanted;
    this.pacer = new Pacer(rate);
    this.progress = progress;
  }

  /** Reads {@code top} and all below it. Its ancestors are not read, and come out empty. */
  public Result read(String top) {
    long startZxid = client.sync();
    addAncestors(top);
    toRead.add(top);
    while (!toRead.isEmpty() || !toList.isEmpty() || client.inFlight() > 0) {
      if (!toList.isEmpty()) {
        list(toList.remove());
      } else if (!toRead.isEmpty()) {
        fetch(toRead.remove());
      } else {
        client.await(client.inFlight() - 1);
      }
    }
    if (nodes == 0) {
      ErrorCode cause = denied.isEmpty() ? ErrorCode.NO_NODE : ErrorCode.NO_AUTH;
      throw client.refusal("read", ZPaths.under(chroot, top), cause.code());
    }
    Edit edit = builder.build(Math.max(startZxid, newest)).edit();
    edit.addMissingBuiltIns();
    edit.emptyConfig();
    denied.sort(null);
    masked.sort(null);
    return new Result(
        edit.state(), nodes, denied, masked, startZxid, vanished || newest > startZxid);
  }

  private void addAncestors(String top) {
    Deque<String> ancestors = new ArrayDeque<>();
    for (String path = top; !path.equals(ZPaths.ROOT); path = ancestors.getFirst()) {
      ancestors.addFirst(ZPaths.parent(path));
    }
    for (String path : ancestors) {
      builder.add(path, new byte[0], Acl.OPEN, StoredStat.created(0, 0, 0).withChildren(1, 0));
    }
  }

  private void request(int opcode, String path, Client.Handler handler) {
    pacer.admit(client);
    String full = ZPaths.under(chroot, path);
    client.send(
        opcode,
        opcode == OpCode.GET_ACL ? out -> out.writeString(full) : Bodies.read(full),
        handler);
  }

  private void fetch(String path) {
    Fetch fetch = new Fetch(path);
    request(OpCode.GET_DATA, path, fetch::onData);
    request(OpCode.GET_ACL, path, fetch::onAcl);
  }

  private void list(String path) {
    request(
        OpCode.GET_CHILDREN2,
        path,
        (error, reply) -> {
          if (succeeded(path, error)) {
            for (int count = reply.readInt(); count > 0; count--) {
              String child = ZPaths.child(path, reply.readText());
              if (wanted.test(child)) {
                toRead.add(child);
              }
            }
            readStat(reply);
          }
        });
  }

  private boolean succeeded(String path, int error) {
    if (error == ErrorCode.NO_AUTH.code()) {
      denied.add(path);
    } else if (error == ErrorCode.NO_NODE.code()) {
      vanished = true;
    } else if (error != 0) {
      throw client.refusal("read", ZPaths.under(chroot, path), error);
    }
    return error == 0;
  }

  private record Shown(StoredStat stat, int children) {}

  private Shown readStat(JuteIn in) {
    long czxid = in.readLong();
    long mzxid = in.readLong();
    long ctime = in.readLong();
    long mtime = in.readLong();
    int version = in.readInt();
    int cversion = in.readInt();
    int aversion = in.readInt();
    long owner = in.readLong();
    in.readInt();
    int children = in.readInt();
    long pzxid = in.readLong();
    newest = Math.max(newest, Math.max(mzxid, pzxid));
    // Clients are shown twice the sequence counter less the children, in an int that may wrap.
    int sequence = (cversion + children) >>> 1;
    return new Shown(
        new StoredStat(czxid, mzxid, ctime, mtime, version, sequence, aversion, owner, pzxid),
        children);
  }

  /** One node, between its two replies. */
  private final class Fetch {
    private final String path;
    private byte @Nullable [] data;
    private @Nullable Shown shown;

    Fetch(String path) {
      this.path = path;
    }

    void onData(int error, JuteIn reply) {
      if (succeeded(path, error)) {
        data = reply.readBuffer();
        shown = readStat(reply);
      }
    }

    void onAcl(int error, JuteIn reply) {
      if (shown == null || !succeeded(path, error)) {
        return;
      }
      List<Acl> acl = acls.computeIfAbsent(Values.readAcl(reply), first -> first);
      if (acl.stream()
          .anyMatch(each -> each.scheme().equals("digest") && each.id().endsWith(":x"))) {
        masked.add(path);
      }
      StoredStat stat = shown.stat();
      if (stat.owner() != 0 && owners.add(stat.owner())) {
        builder.addSession(stat.owner(), Client.SESSION_TIMEOUT_MILLIS);
      }
      builder.add(path, data, acl, stat);
      if (shown.children() > 0) {
        toList.add(path);
      }
      progress.accept(++nodes);
    }
  }
}
