package dev.zkstore.internal.engine.embedded;

/** The counters that the four-letter words show, for one connection or for the server. */
final class Counters {
  long received;
  long sent;
  long minLatency;
  long maxLatency;
  long lastLatency;
  private long totalLatency;
  private long answered;

  void answered(int requests, long latency) {
    minLatency = answered == 0 ? latency : Math.min(minLatency, latency);
    maxLatency = Math.max(maxLatency, latency);
    lastLatency = latency;
    totalLatency += latency * requests;
    answered += requests;
  }

  double averageLatency() {
    return answered == 0 ? 0 : Math.round(totalLatency * 10_000.0 / answered) / 10_000.0;
  }
}
