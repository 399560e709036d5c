package dev.zkstore.internal.disk.restore;

import java.util.List;
import java.util.OptionalLong;

/**
 * The result of checking every file.
 *
 * @param findings snapshots first, then logs, digests and the restore
 * @param snapshots how many snapshots were read
 * @param logs how many logs were read
 * @param txns how many valid records they hold
 * @param restoresTo the zxid of the latest tree, unless restoring it is refused
 */
public record Verification(
    List<Flaw> findings, int snapshots, int logs, long txns, OptionalLong restoresTo) {
  public boolean damaged() {
    return findings.stream().anyMatch(Flaw::damage);
  }
}
