package dev.zkstore.it.protocol;

import java.util.List;

/**
 * One move of a generated script, by one of a few clients. Any sublist of a script is a script: a
 * client that has no connection makes one first.
 */
sealed interface Step {
  /** Requests that are sent in one write. */
  record Send(int client, List<Call> calls) implements Step {}

  /** A request after which the server may close the connection. It is never pipelined. */
  record Risk(int client, Call call) implements Step {}

  /** A new connection, with or without closing the old one first. */
  record Connect(int client, Hello hello, int timeout, boolean readOnlyByte, boolean hangUp)
      implements Step {}

  /** The server stops and starts. */
  record Restart() implements Step {}

  /** What a handshake asks for. */
  enum Hello {
    NEW,
    RESUME,
    WRONG_PASSWORD,
    UNKNOWN_ID,
    FUTURE_ZXID
  }

  /** How many operations the step counts as. */
  default int operations() {
    return this instanceof Send send ? send.calls.size() : 1;
  }
}
