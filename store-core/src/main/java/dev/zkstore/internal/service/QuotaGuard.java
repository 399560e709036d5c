package dev.zkstore.internal.service;

import dev.zkstore.internal.state.QuotaText;
import dev.zkstore.internal.state.Quotas;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.model.ErrorCode;
import java.util.HashSet;
import java.util.Set;

/** Checks a write against its quota. Usage is as of the last txn, so a multi can overshoot. */
final class QuotaGuard {
  private final Ledger ledger;
  private final boolean enforce;
  private final Set<String> warned = new HashSet<>();

  QuotaGuard(Ledger ledger, boolean enforce) {
    this.ledger = ledger;
    this.enforce = enforce;
  }

  void check(String path, int nodes, int bytes) throws Rejection {
    Znode quotaRoot = Quotas.rootIfAny(ledger.state().root());
    String governed = quotaRoot == null ? null : Quotas.governing(quotaRoot, path);
    if (governed == null) {
      return;
    }
    try {
      compare(governed, nodes, QuotaText.COUNT, QuotaText.HARD_COUNT, "nodes");
      compare(governed, bytes, QuotaText.BYTES, QuotaText.HARD_BYTES, "bytes");
    } catch (NumberFormatException e) {
      if (enforce) {
        throw new Rejection(ErrorCode.MARSHALLING_ERROR);
      }
    }
  }

  private void compare(String governed, int change, String key, String hardKey, String unit)
      throws Rejection {
    Znode limitsNode = ledger.state().node(Quotas.limitsPath(governed));
    Znode usage = ledger.state().node(Quotas.usagePath(governed));
    QuotaText limits = QuotaText.parse(limitsNode == null ? null : limitsNode.data);
    boolean hard = limits.get(hardKey) > -1;
    long limit = limits.get(hard ? hardKey : key);
    if (usage == null || change == 0 || limit < 0) {
      return;
    }
    long used = QuotaText.parse(usage.data).get(key) + change;
    if (used > limit && hard && enforce) {
      throw new Rejection(ErrorCode.QUOTA_EXCEEDED);
    } else if (used > limit && warned.add(governed)) {
      String advice = hard ? ". Hard limits need enforceQuota=true" : "";
      Tell.warning(
          "Quota exceeded: %s has %s %s, and its limit is %s%s"
              .formatted(governed, used, unit, limit, advice));
    }
  }
}
