package dev.zkstore.internal.engine;

import dev.zkstore.internal.client.Bodies;
import dev.zkstore.internal.client.Client;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.Node;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A test's own put or delete, as the requests that a client would send for it, on any engine. */
public final class OutsideWrite {
  private static final int NO_NODE = ErrorCode.NO_NODE.code();
  private static final int NODE_EXISTS = ErrorCode.NODE_EXISTS.code();

  /** An open session that does not pass the gate. */
  public interface Line {
    /** Runs a request, and returns its error code. */
    int call(int opcode, Consumer<JuteOut> body);
  }

  private final String path;

  /** Null for a delete. */
  private final byte @Nullable [] data;

  private OutsideWrite(String path, byte @Nullable [] data) {
    this.path = path;
    this.data = data;
    String problem = ZPaths.problem(path);
    if (problem != null) {
      throw failure(problem);
    }
  }

  /** {@code maxFrame} is the longest request that the server takes. */
  public static OutsideWrite put(String path, byte[] data, int maxFrame) {
    OutsideWrite put = new OutsideWrite(path, data);
    JuteOut rest = new JuteOut(64).writeInt(0).writeInt(OpCode.CREATE);
    Bodies.create(path, new byte[0], 0).accept(rest);
    if (data.length > maxFrame - rest.size()) {
      throw put.failure(
          data.length + " bytes do not fit a request of jute.maxbuffer (" + maxFrame + ")");
    }
    return put;
  }

  public static OutsideWrite delete(String path) {
    OutsideWrite delete = new OutsideWrite(path, null);
    if (ZPaths.isBuiltIn(path)) {
      throw delete.failure("every ZooKeeper has that node");
    }
    return delete;
  }

  /** The tree is what lies below the chroot. Another client may write meanwhile. */
  public void run(Line line, String chroot, Supplier<? extends Tree> tree) {
    if (data == null) {
      delete(line, chroot, tree.get());
      return;
    }
    String full = ZPaths.under(chroot, path);
    int error = exists(line, full) ? NODE_EXISTS : create(line, full, data);
    if (error == NODE_EXISTS) {
      error =
          line.call(OpCode.SET_DATA, out -> out.writeString(full).writeBuffer(data).writeInt(-1));
    }
    require(error, path);
  }

  /** Asks first, since even a write that fails is logged. */
  private static boolean exists(Line line, String path) {
    return line.call(OpCode.EXISTS, Bodies.read(path)) != NO_NODE;
  }

  private static int create(Line line, String path, byte[] data) {
    Deque<String> missing = new ArrayDeque<>();
    for (String above = ZPaths.parent(path); !exists(line, above); above = ZPaths.parent(above)) {
      missing.push(above);
    }
    for (String parent : missing) {
      int error = line.call(OpCode.CREATE, Bodies.create(parent, new byte[0], 0));
      if (error != 0 && error != NODE_EXISTS) {
        return error;
      }
    }
    return line.call(OpCode.CREATE, Bodies.create(path, data, 0));
  }

  private void delete(Line line, String chroot, Tree tree) {
    if (!tree.exists(path)) {
      throw failure("there is no such node");
    }
    Deque<String> deepestFirst = new ArrayDeque<>();
    tree.walk(path).map(Node::path).forEach(deepestFirst::push);
    for (String each : deepestFirst) {
      int error = line.call(OpCode.DELETE, Bodies.delete(ZPaths.under(chroot, each)));
      require(error == NO_NODE ? 0 : error, each);
    }
  }

  private void require(int error, String at) {
    if (error != 0) {
      throw failure(Client.describe(error) + (at.equals(path) ? "" : " at " + Texts.quote(at)));
    }
  }

  /** Why it cannot be done, as an exception. */
  public ZkStoreException failure(String why) {
    return new ZkStoreException(
        "Cannot " + (data == null ? "delete " : "put ") + Texts.quote(path) + ": " + why);
  }
}
