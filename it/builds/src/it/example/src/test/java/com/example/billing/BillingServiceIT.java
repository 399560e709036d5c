package com.example.billing;

import static dev.zkstore.assertj.ZkAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.MavenZkStore;
import org.junit.jupiter.api.Test;

@MavenZkStore
class BillingServiceIT {
  @Test
  void issuesOneInvoiceWhenAReplyIsLost(ZkStore store) throws Exception {
    try (var service = new BillingService(store.connectString(), "it")) {
      service.closeMonth("2026-10");
      var lost = store.faults().inject("lose-reply op=setData path=/billing/last-invoice times=1");

      assertEquals("INV-1042", service.issueInvoice());
      assertEquals(1, lost.timesFired());
    }
    // Curator retried the write, which is harmless because it sets the same number again.
    assertThat(store)
        .hasData("/billing/last-invoice", "1042")
        .writes()
        .containsInOrder(
            "create /billing/lock/*lock-*",
            "setData /billing/last-invoice",
            "setData /billing/last-invoice",
            "delete /billing/lock/*lock-*");
  }
}
