package dev.zkstore.internal.service;

import dev.zkstore.internal.state.QuotaText;
import dev.zkstore.internal.state.Quotas;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.text.Texts;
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
    State state = ledger.state();
    Znode quotaRoot = Quotas.rootIfAny(state.root());
    String governed = quotaRoot == null ? null : Quotas.governing(quotaRoot, path);
    if (governed == null) {
      return;
    }
    Znode limitsNode = state.node(Quotas.limitsPath(governed));
    Znode usageNode = state.node(Quotas.usagePath(governed));
    try {
      QuotaText limits = QuotaText.parse(limitsNode == null ? null : limitsNode.data);
      boolean checkNodes =
          nodes != 0
              && Math.max(limits.get(QuotaText.COUNT), limits.get(QuotaText.HARD_COUNT)) > -1;
      boolean checkBytes =
          bytes != 0
              && Math.max(limits.get(QuotaText.BYTES), limits.get(QuotaText.HARD_BYTES)) > -1;
      if (usageNode != null && checkNodes) {
        long used = QuotaText.parse(usageNode.data).get(QuotaText.COUNT) + nodes;
        compare(
            governed, used, limits.get(QuotaText.COUNT), limits.get(QuotaText.HARD_COUNT), "nodes");
      }
      if (usageNode != null && checkBytes) {
        long used = QuotaText.parse(usageNode.data).get(QuotaText.BYTES) + bytes;
        compare(
            governed, used, limits.get(QuotaText.BYTES), limits.get(QuotaText.HARD_BYTES), "bytes");
      }
    } catch (NumberFormatException e) {
      if (enforce) {
        throw new Rejection(ErrorCode.MARSHALLING_ERROR);
      }
    }
  }

  private void compare(String governed, long used, long soft, long hard, String unit)
      throws Rejection {
    long limit = hard > -1 ? hard : soft;
    if (used > limit && hard > -1 && enforce) {
      throw new Rejection(ErrorCode.QUOTA_EXCEEDED);
    } else if (used > limit && warned.add(governed)) {
      Tell.warning(
          "Quota exceeded: %s has %s %s, and its limit is %s%s"
              .formatted(
                  Texts.printable(governed),
                  used,
                  unit,
                  limit,
                  hard > -1 ? ". Hard limits need enforceQuota=true" : ""));
    }
  }
}
