package dev.zkstore.it.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every request of the protocol. Nothing is checked, so that invalid ones can be made too. */
final class Calls {
  static final List<Grant> OPEN = List.of(new Grant(31, "world", "anyone"));

  /** The setting that makes {@link #authAsSuper()} work. */
  static final String SUPER_USER =
      "DigestAuthenticationProvider.superDigest=super:D/InIHSb7yEEbrWz8b9l71RjZJU=";

  /** One entry of an ACL. */
  record Grant(int perms, @Nullable String scheme, @Nullable String id) {
    @Override
    public String toString() {
      return perms + ":" + scheme + ":" + id;
    }
  }

  private Calls() {}

  static Call create(String path) {
    return create(path, "", 0);
  }

  static Call create(String path, String data, int flags) {
    return create(Op.CREATE, path, data, OPEN, flags, 0);
  }

  static Call create(String path, Grant... acl) {
    return create(Op.CREATE, path, "", List.of(acl), 0, 0);
  }

  static Call create(
      int opcode,
      @Nullable String path,
      @Nullable String data,
      @Nullable List<Grant> acl,
      int flags,
      long ttl) {
    Out body = acl(new Out().string(path).string(data), acl).i32(flags);
    String text = "create/" + opcode + " " + show(path) + " " + show(data) + " " + acl;
    text += " flags=" + flags;
    return opcode == Op.CREATE_TTL
        ? Call.of(text + " ttl=" + ttl, opcode, body.i64(ttl))
        : Call.of(text, opcode, body);
  }

  static Call delete(@Nullable String path, int version) {
    return withInt("delete", Op.DELETE, path, version);
  }

  static Call check(@Nullable String path, int version) {
    return withInt("check", Op.CHECK, path, version);
  }

  static Call setData(@Nullable String path, @Nullable String data, int version) {
    Out body = new Out().string(path).string(data).i32(version);
    return Call.of("setData " + show(path) + " " + show(data) + " " + version, Op.SET_DATA, body);
  }

  static Call setAcl(@Nullable String path, @Nullable List<Grant> acl, int version) {
    Out body = acl(new Out().string(path), acl).i32(version);
    return Call.of("setACL " + show(path) + " " + acl + " " + version, Op.SET_ACL, body);
  }

  /** exists, getData or either getChildren. */
  static Call read(int opcode, @Nullable String path, boolean watch) {
    String text = "read/" + opcode + " " + show(path) + (watch ? " watch" : "");
    return Call.of(text, opcode, new Out().string(path).bool(watch));
  }

  static Call getData(String path) {
    return read(Op.GET_DATA, path, false);
  }

  /** getACL, sync, getEphemerals or getAllChildrenNumber. */
  static Call about(int opcode, @Nullable String path) {
    return Call.of("about/" + opcode + " " + show(path), opcode, new Out().string(path));
  }

  /** addWatch, checkWatches or removeWatches. */
  static Call watch(int opcode, @Nullable String path, int mode) {
    return withInt("watch/" + opcode, opcode, path, mode);
  }

  /** Three lists make a setWatches and five a setWatches2, from this many zxids ago. */
  static Call setWatches(int ago, List<@Nullable List<@Nullable String>> lists) {
    return new Call(
        "setWatches " + ago + " ago " + lists,
        lists.size() == 3 ? Op.SET_WATCHES : Op.SET_WATCHES2,
        null,
        zxid -> {
          Out body = new Out().i64(zxid - ago);
          lists.forEach(body::strings);
          return body.bytes();
        });
  }

  static Call multi(int opcode, List<Call> parts) {
    Out body = new Out();
    parts.forEach(part -> body.i32(part.opcode()).bool(false).i32(-1).raw(part.body(0)));
    return Call.of("multi/" + opcode + " " + parts, opcode, body.i32(-1).bool(true).i32(-1));
  }

  static Call auth(@Nullable String scheme, @Nullable String credential) {
    Out body = new Out().i32(0).string(scheme).string(credential);
    return Call.of("auth " + scheme + " " + show(credential), Op.AUTH, body).withXid(-4);
  }

  static Call authAsSuper() {
    return auth("digest", "super:test");
  }

  static Call sasl(byte @Nullable [] token) {
    return Call.of("sasl", Op.SASL, new Out().buffer(token));
  }

  static Call reconfig() {
    Out body = new Out().string(null).string("2").string(null).i64(-1);
    return Call.of("reconfig", Op.RECONFIG, body);
  }

  static Call ping() {
    return bare(Op.PING).withXid(-2);
  }

  /** A request with no body. */
  static Call bare(int opcode) {
    return Call.of("bare/" + opcode, opcode, new Out());
  }

  private static Call withInt(String name, int opcode, @Nullable String path, int value) {
    return Call.of(
        name + " " + show(path) + " " + value, opcode, new Out().string(path).i32(value));
  }

  private static Out acl(Out out, @Nullable List<Grant> acl) {
    if (acl == null) {
      return out.i32(-1);
    }
    out.i32(acl.size());
    acl.forEach(grant -> out.i32(grant.perms).string(grant.scheme).string(grant.id));
    return out;
  }

  private static String show(@Nullable String text) {
    return ReplyText.bytes(text == null ? null : text.getBytes(UTF_8));
  }
}
