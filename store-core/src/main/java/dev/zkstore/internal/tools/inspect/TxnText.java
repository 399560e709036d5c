package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Acl;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import java.time.Duration;

/** One txn, as text and as JSON. */
public final class TxnText {
  private TxnText() {}

  /** A printable line with the start of its data, and an indented one for each part of a multi. */
  public static String text(Txn txn) {
    StringBuilder text = new StringBuilder(160);
    text.append(Texts.hex(txn.zxid())).append("  ").append(Words.time(txn.time())).append("  ");
    text.append(Texts.hex(txn.session())).append("  ");
    describe(txn, txn.op(), text);
    return text.toString();
  }

  private static void describe(Txn txn, Op op, StringBuilder text) {
    text.append(op.type());
    if (op instanceof Op.OnNode onNode) {
      text.append(' ').append(Texts.printable(onNode.path()));
    }
    if (op instanceof Op.Create create) {
      text.append("  ").append(Words.brief(create.data()));
      if (create.mode() == NodeMode.EPHEMERAL) {
        text.append("  ephemeral");
      } else if (create.mode() == NodeMode.TTL) {
        text.append("  ttl ").append(Durations.format(Duration.ofMillis(create.ttlMillis())));
      }
      if (!create.acl().equals(Acl.OPEN)) {
        text.append("  acl ").append(Words.acl(create.acl()));
      }
    } else if (op instanceof Op.SetData set) {
      text.append("  ").append(Words.brief(set.data())).append("  version ").append(set.version());
    } else if (op instanceof Op.SetAcl set) {
      text.append("  ").append(Words.acl(set.acl()));
    } else if (op instanceof Op.Check check) {
      text.append("  version ").append(check.version() - 1);
    } else if (op instanceof Op.CreateSession open) {
      text.append("  timeout ").append(Durations.format(Duration.ofMillis(open.timeoutMillis())));
    } else if (op instanceof Op.CloseSession close) {
      text.append(txn.cxid() == 0 ? "  expired" : "");
      close
          .ephemerals()
          .forEach(path -> text.append("\n    delete ").append(Texts.printable(path)));
    } else if (op instanceof Op.Failure failure) {
      text.append(' ').append(Words.error(failure.code()));
    } else if (op instanceof Op.Multi multi) {
      text.append(multi.failed() ? "  failed, nothing applied" : "");
      multi.ops().forEach(part -> describe(txn, part, text.append("\n    ")));
    }
  }

  static Json json(Txn txn) {
    Json json = new Json().hex("zxid", txn.zxid()).put("time", txn.time());
    return addOp(json.hex("session", txn.session()).put("cxid", txn.cxid()), txn.op());
  }

  private static Json addOp(Json json, Op op) {
    json.put("op", op.type());
    if (op instanceof Op.OnNode onNode) {
      json.put("path", onNode.path());
    }
    if (op instanceof Op.Create create) {
      json.put("data", create.data()).put("mode", create.mode());
      if (create.mode() == NodeMode.TTL) {
        json.put("ttl", create.ttlMillis());
      }
      json.put("acl", create.acl());
    } else if (op instanceof Op.SetData set) {
      json.put("data", set.data()).put("version", set.version());
    } else if (op instanceof Op.SetAcl set) {
      json.put("acl", set.acl()).put("aversion", set.aversion());
    } else if (op instanceof Op.Check check) {
      json.put("version", check.version() - 1);
    } else if (op instanceof Op.CreateSession open) {
      json.put("timeout", open.timeoutMillis());
    } else if (op instanceof Op.CloseSession close) {
      json.put("ephemerals", close.ephemerals());
    } else if (op instanceof Op.Failure failure) {
      json.put("code", failure.code());
    } else if (op instanceof Op.Multi multi) {
      json.put("ops", multi.ops().stream().map(part -> addOp(new Json(), part)).toList());
    }
    return json;
  }
}
