package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.disk.restore.Flaw;
import dev.zkstore.internal.disk.restore.Verification;
import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.text.Texts;
import java.io.IOException;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Prints what checking every file found: a line for each finding, then the verdict. */
public final class VerifyPrinter {
  private VerifyPrinter() {}

  public static void print(Verification result, Format format, IoConsumer<String> out)
      throws IOException {
    boolean json = format.isJson();
    for (Flaw finding : result.findings()) {
      out.accept(json ? json(finding).toString() : severity(finding) + ": " + finding.message());
    }
    OptionalLong zxid = result.restoresTo();
    String restoresTo = zxid.isPresent() ? Texts.hex(zxid.getAsLong()) : null;
    out.accept(json ? json(result, restoresTo).toString() : text(result, restoresTo));
  }

  private static String text(Verification result, @Nullable String restoresTo) {
    return String.format(
        "%s: %s, %s, %s. %s.",
        result.damaged() ? "Damaged" : "Sound",
        Texts.count(result.snapshots(), "snapshot"),
        Texts.count(result.logs(), "log"),
        Texts.count(result.txns(), "txn"),
        restoresTo == null
            ? "The latest tree cannot be restored"
            : "Restores to zxid " + restoresTo);
  }

  private static Json json(Verification result, @Nullable String restoresTo) {
    return new Json()
        .put("result", result.damaged() ? "damaged" : "sound")
        .put("snapshots", result.snapshots())
        .put("logs", result.logs())
        .put("txns", result.txns())
        .put("restoresTo", restoresTo);
  }

  private static Json json(Flaw finding) {
    return new Json()
        .put("severity", severity(finding))
        .put("kind", finding.kind().name().toLowerCase(Locale.ROOT))
        .put("file", finding.file().isEmpty() ? null : finding.file())
        .put("offset", finding.offset() < 0 ? null : finding.offset())
        .put("message", finding.message());
  }

  private static String severity(Flaw finding) {
    return finding.damage() ? "damage" : "warning";
  }
}
