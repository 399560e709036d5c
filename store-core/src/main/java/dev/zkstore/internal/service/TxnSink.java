package dev.zkstore.internal.service;

import dev.zkstore.internal.state.State;
import dev.zkstore.model.Txn;

/** Takes each txn for the log, before its reply or any of its events is written. */
public interface TxnSink {
  void append(Txn txn, State after);
}
