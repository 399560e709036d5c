package dev.zkstore.internal.disk;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.jute.MalformedException;
import dev.zkstore.internal.state.Values;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The payload of a log record: a header, a body, and perhaps a digest. */
public final class TxnCodec {
  public static final int HEADER = 32;
  public static final int ZXID_AT = 12;
  public static final int TIME_AT = 20;
  public static final int TYPE_AT = 28;
  public static final int DIGEST = 12;

  /** The longest payload that ZooKeeper 3.4 reads. */
  private static final int MAX_PAYLOAD_OF_OLD_SERVERS = 1_049_599;

  private static final OpType[] TYPES = OpType.values();

  private TxnCodec() {}

  public static @Nullable OpType type(int code) {
    for (OpType type : TYPES) {
      if (type.code() == code) {
        return type;
      }
    }
    return null;
  }

  /** Reads the header and the body, and leaves the digest. */
  public static Txn read(JuteIn in) {
    long session = in.readLong();
    int cxid = in.readInt();
    long zxid = in.readLong();
    long time = in.readLong();
    OpType type = readType(in);
    Op op;
    if (type == OpType.MULTI) {
      op = readMulti(in);
    } else if (type == OpType.CREATE_SESSION) {
      op = new Op.CreateSession(in.readInt());
    } else if (type == OpType.CLOSE_SESSION) {
      op = readCloseSession(in);
    } else {
      op = readOp(type, in);
    }
    return new Txn(zxid, time, session, cxid, op);
  }

  private static OpType readType(JuteIn in) {
    int code = in.readInt();
    OpType type = type(code);
    if (type == null) {
      throw new MalformedException("the unknown txn type " + code);
    }
    return type;
  }

  private static Op readOp(OpType type, JuteIn in) {
    return switch (type) {
      case CREATE, CREATE2, CREATE_CONTAINER, CREATE_TTL -> readCreate(type, in);
      case DELETE, DELETE_CONTAINER -> new Op.Delete(type, in.readText());
      case SET_DATA, RECONFIG ->
          new Op.SetData(type, in.readText(), Values.readData(in), in.readInt());
      case SET_ACL -> new Op.SetAcl(in.readText(), Values.readAcl(in), in.readInt());
      case CHECK -> new Op.Check(in.readText(), in.readInt());
      case ERROR -> new Op.Failure(in.readInt());
      case MULTI, CREATE_SESSION, CLOSE_SESSION ->
          throw new MalformedException("a " + type + " inside a multi");
    };
  }

  private static Op readCreate(OpType type, JuteIn in) {
    String path = in.readText();
    Data data = Values.readData(in);
    List<Acl> acl = Values.readAcl(in);
    NodeMode mode;
    if (type == OpType.CREATE_CONTAINER) {
      mode = NodeMode.CONTAINER;
    } else if (type == OpType.CREATE_TTL) {
      mode = NodeMode.TTL;
    } else {
      mode = in.readBool() ? NodeMode.EPHEMERAL : NodeMode.PERSISTENT;
    }
    boolean before34 = type == OpType.CREATE && in.remaining() == 0;
    int parentCversion = before34 ? -1 : in.readInt();
    long ttl = mode == NodeMode.TTL ? in.readLong() : 0;
    return new Op.Create(type, path, data, acl, mode, ttl, parentCversion);
  }

  private static Op readMulti(JuteIn in) {
    List<Op> ops = new ArrayList<>();
    for (int count = in.readInt(); count > 0; count--) {
      OpType type = readType(in);
      ops.add(readOp(type, in.slice(in.readInt())));
    }
    return new Op.Multi(ops);
  }

  private static Op readCloseSession(JuteIn in) {
    // Two paths need more than 12 bytes, so these can only be a digest.
    boolean digestAlone =
        in.remaining() == DIGEST
            && JuteIn.intAt(in.array(), in.position()) == Formats.DIGEST_VERSION;
    List<String> paths = new ArrayList<>();
    for (int count = in.remaining() == 0 || digestAlone ? 0 : in.readInt(); count > 0; count--) {
      paths.add(in.readText());
    }
    return new Op.CloseSession(paths);
  }

  /** Writes a payload in the forms that every version of ZooKeeper reads. */
  public static void write(JuteOut out, Txn txn, boolean withDigest, long digest) {
    int start = out.size();
    Op op = txn.op();
    out.writeLong(txn.session()).writeInt(txn.cxid()).writeLong(txn.zxid()).writeLong(txn.time());
    out.writeInt(writtenType(op).code());
    writeBody(out, op);
    if (withDigest && !(op instanceof Op.Failure)) {
      out.writeInt(Formats.DIGEST_VERSION).writeLong(digest);
    }
    if (out.size() - start > MAX_PAYLOAD_OF_OLD_SERVERS && op instanceof Op.CloseSession) {
      out.truncate(start + HEADER);
    }
  }

  private static OpType writtenType(Op op) {
    OpType type = op.type();
    if (op instanceof Op.Create create) {
      if (create.mode() == NodeMode.CONTAINER) {
        return OpType.CREATE_CONTAINER;
      }
      return create.mode() == NodeMode.TTL ? OpType.CREATE_TTL : OpType.CREATE;
    }
    return type == OpType.DELETE_CONTAINER ? OpType.DELETE : type;
  }

  private static void writeBody(JuteOut out, Op op) {
    if (op instanceof Op.SetData set) {
      Values.writeData(out.writeString(set.path()), set.data());
      out.writeInt(set.version());
    } else if (op instanceof Op.Create create) {
      writeCreate(out, create);
    } else if (op instanceof Op.Delete delete) {
      out.writeString(delete.path());
    } else if (op instanceof Op.CreateSession open) {
      out.writeInt(open.timeoutMillis());
    } else if (op instanceof Op.CloseSession close) {
      out.writeStrings(close.ephemerals());
    } else if (op instanceof Op.Failure failure) {
      out.writeInt(failure.code());
    } else if (op instanceof Op.SetAcl set) {
      Values.writeAcl(out.writeString(set.path()), set.acl()).writeInt(set.aversion());
    } else if (op instanceof Op.Check check) {
      out.writeString(check.path()).writeInt(check.version());
    } else {
      List<Op> ops = ((Op.Multi) op).ops();
      out.writeInt(ops.size());
      for (Op each : ops) {
        int frame = out.writeInt(writtenType(each).code()).beginFrame();
        writeBody(out, each);
        out.endFrame(frame);
      }
    }
  }

  private static void writeCreate(JuteOut out, Op.Create create) {
    NodeMode mode = create.mode();
    Values.writeData(out.writeString(create.path()), create.data());
    Values.writeAcl(out, create.acl());
    if (mode == NodeMode.PERSISTENT || mode == NodeMode.EPHEMERAL) {
      out.writeBool(mode == NodeMode.EPHEMERAL);
    }
    out.writeInt(create.parentCversion());
    if (mode == NodeMode.TTL) {
      out.writeLong(create.ttlMillis());
    }
  }
}
