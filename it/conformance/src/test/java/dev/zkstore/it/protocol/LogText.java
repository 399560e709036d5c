package dev.zkstore.it.protocol;

import static java.util.Objects.requireNonNull;

import dev.zkstore.it.support.In;
import dev.zkstore.it.support.Op;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Adler32;

/**
 * Shows log files as one line per txn. It masks times, session ids, digests and the order of a
 * closeSession's paths, and counts type 15 as 1 and 20 as 2. It skips the record that ZooKeeper
 * writes under the previous zxid for an unparsable write: zkstore keeps its zxids consecutive.
 */
final class LogText {
  private static final int HEADER_BYTES = 16;
  private static final int DIGEST_BYTES = 12;
  private static final int ZXID_OFFSET = 12;

  private final Transcript transcript;
  private long lastZxid;

  LogText(Transcript transcript) {
    this.transcript = transcript;
  }

  List<String> read(Path directory) {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file :
          files
              .filter(file -> file.getFileName().toString().startsWith("log."))
              .sorted(Comparator.comparingLong(LogText::firstZxid))
              .toList()) {
        records(new In(Files.readAllBytes(file)), lines);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }

  private static long firstZxid(Path file) {
    return Long.parseLong(file.getFileName().toString().substring(4), 16);
  }

  private void records(In file, List<String> lines) {
    file.raw(HEADER_BYTES);
    while (file.remaining() >= 12) {
      long checksum = file.i64();
      byte[] payload = requireNonNull(file.buffer());
      if (payload.length == 0) {
        return;
      }
      Adler32 sum = new Adler32();
      sum.update(payload);
      boolean sound = file.raw(1)[0] == 0x42 && sum.getValue() == checksum;
      String line = sound ? txn(new In(payload)) : "txn damaged";
      long zxid = ByteBuffer.wrap(payload).getLong(ZXID_OFFSET);
      if (zxid != lastZxid || !line.endsWith("* error -5")) {
        lines.add(line);
      }
      lastZxid = zxid;
    }
  }

  private String txn(In in) {
    String session = transcript.sessionName(in.i64());
    String head = "txn " + session + " cxid=" + in.i32() + " zxid=" + in.i64();
    head += " time=" + ReplyText.time(in.i64());
    String body = body(in.i32(), in);
    return head + " " + body + (in.remaining() == DIGEST_BYTES ? "" : rest(in));
  }

  private static String body(int type, In in) {
    return switch (type) {
      case Op.CREATE_SESSION -> "createSession " + in.i32();
      case Op.CLOSE_SESSION -> "closeSession " + in.strings().stream().sorted().toList();
      case Op.ERROR -> "error " + in.i32();
      case Op.CREATE, Op.CREATE2 -> "create " + node(in) + " " + in.bool() + " " + in.i32();
      case Op.CREATE_CONTAINER -> "createContainer " + node(in) + " " + in.i32();
      case Op.CREATE_TTL -> "createTTL " + node(in) + " " + in.i32() + " " + in.i64();
      case Op.DELETE, Op.DELETE_CONTAINER -> "delete " + string(in);
      case Op.SET_DATA -> "setData " + string(in) + " " + string(in) + " " + in.i32();
      case Op.SET_ACL -> "setACL " + string(in) + " " + acl(in) + " " + in.i32();
      case Op.CHECK -> "check " + string(in) + " " + in.i32();
      case Op.MULTI -> multi(in);
      default -> "type " + type;
    };
  }

  private static String multi(In in) {
    List<String> parts = new ArrayList<>();
    for (int left = in.i32(); left > 0; left--) {
      int type = in.i32();
      In part = new In(requireNonNull(in.buffer()));
      parts.add(body(type, part) + rest(part));
    }
    return "multi " + parts;
  }

  private static String node(In in) {
    return string(in) + " " + string(in) + " " + acl(in);
  }

  private static List<String> acl(In in) {
    List<String> entries = new ArrayList<>();
    for (int left = in.i32(); left > 0; left--) {
      entries.add(in.i32() + ":" + string(in) + ":" + string(in));
    }
    return entries;
  }

  private static String string(In in) {
    return ReplyText.bytes(in.buffer());
  }

  private static String rest(In in) {
    return in.remaining() == 0 ? "" : " then " + ReplyText.bytes(in.raw(in.remaining()));
  }
}
