package com.example.billing;

import static dev.zkstore.assertj.ZkAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.EmbeddedZkStore;
import org.junit.jupiter.api.Test;

@EmbeddedZkStore(seed = "classpath:production.snapshot")
class BillingServiceTest {
  @Test
  void goesOnFromProductionsLastInvoice(ZkStore store) throws Exception {
    try (var service = new BillingService(store.connectString(), "test")) {
      assertEquals("INV-1042", service.issueInvoice());
    }
    assertThat(store).hasData("/billing/last-invoice", "1042");
  }

  /** Production's leader held the latch when the snapshot was written. Seeding ends its session. */
  @Test
  void passesTheLeadOnWhenTheLeaderLeaves(ZkStore store) throws Exception {
    var first = new BillingService(store.connectString(), "first");
    first.closeMonth("2026-10");
    try (var second = new BillingService(store.connectString(), "second")) {
      first.close();
      second.closeMonth("2026-11");
    }
    assertThat(store).hasData("/billing/closed-month", "2026-11");
  }
}
