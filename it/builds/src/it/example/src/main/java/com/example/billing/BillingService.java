package com.example.billing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.curator.retry.ExponentialBackoffRetry;

/**
 * One instance of a billing service. Any instance may issue an invoice number, under a lock. Only
 * the leader closes the month. It knows nothing about zkstore.
 */
public final class BillingService implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 60;

  private final CuratorFramework curator;
  private final LeaderLatch latch;
  private final InterProcessMutex lock;

  public BillingService(String connectString, String name) throws Exception {
    curator = CuratorFrameworkFactory.newClient(connectString, new ExponentialBackoffRetry(50, 8));
    curator.start();
    lock = new InterProcessMutex(curator, "/billing/lock");
    latch = new LeaderLatch(curator, "/billing/leader", name);
    latch.start();
  }

  /** The next invoice number, such as {@code INV-1042}. No two callers get the same. */
  public String issueInvoice() throws Exception {
    if (!lock.acquire(PATIENCE_SECONDS, SECONDS)) {
      throw new TimeoutException("Another instance holds the lock");
    }
    try {
      long number = Long.parseLong(read("/billing/last-invoice")) + 1;
      write("/billing/last-invoice", Long.toString(number));
      return read("/billing/config/prefix") + number;
    } finally {
      lock.release();
    }
  }

  /** Waits until this instance leads, and records the month as closed. */
  public void closeMonth(String month) throws Exception {
    if (!latch.await(PATIENCE_SECONDS, SECONDS)) {
      throw new TimeoutException("Another instance leads");
    }
    write("/billing/closed-month", month);
  }

  private String read(String path) throws Exception {
    return new String(curator.getData().forPath(path), UTF_8);
  }

  private void write(String path, String text) throws Exception {
    curator.setData().forPath(path, text.getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    try (curator) {
      latch.close();
    }
  }
}
