package dev.zkstore.internal.fault;

import static dev.zkstore.model.ErrorCode.BAD_ARGUMENTS;
import static dev.zkstore.model.ErrorCode.BAD_VERSION;
import static dev.zkstore.model.ErrorCode.INVALID_ACL;
import static dev.zkstore.model.ErrorCode.NODE_EXISTS;
import static dev.zkstore.model.ErrorCode.NOT_EMPTY;
import static dev.zkstore.model.ErrorCode.NO_AUTH;
import static dev.zkstore.model.ErrorCode.NO_CHILDREN_FOR_EPHEMERALS;
import static dev.zkstore.model.ErrorCode.NO_NODE;
import static dev.zkstore.model.ErrorCode.NO_WATCHER;
import static dev.zkstore.model.ErrorCode.QUOTA_EXCEEDED;

import dev.zkstore.fault.Action;
import dev.zkstore.fault.Fault;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.model.ErrorCode;
import java.util.Arrays;
import java.util.List;

/** Refuses a rule that could never fire, or that no real ZooKeeper could carry out. */
final class FaultChecks {
  private FaultChecks() {}

  /**
   * The errors that another client's write, or the server's settings, could give this operation.
   */
  static List<ErrorCode> possibleErrors(Operation op) {
    return switch (op) {
      case CREATE ->
          List.of(
              NO_NODE,
              NO_AUTH,
              NODE_EXISTS,
              NO_CHILDREN_FOR_EPHEMERALS,
              INVALID_ACL,
              QUOTA_EXCEEDED,
              BAD_ARGUMENTS);
      case DELETE -> List.of(NO_NODE, NO_AUTH, BAD_VERSION, NOT_EMPTY, BAD_ARGUMENTS);
      case SET_DATA -> List.of(NO_NODE, NO_AUTH, BAD_VERSION, QUOTA_EXCEEDED, BAD_ARGUMENTS);
      case SET_ACL -> List.of(NO_NODE, NO_AUTH, BAD_VERSION, INVALID_ACL, BAD_ARGUMENTS);
      case CHECK -> List.of(NO_NODE, NO_AUTH, BAD_VERSION, BAD_ARGUMENTS);
      case MULTI, WRITE ->
          List.of(
              NO_NODE,
              NO_AUTH,
              NODE_EXISTS,
              BAD_VERSION,
              NOT_EMPTY,
              NO_CHILDREN_FOR_EPHEMERALS,
              INVALID_ACL,
              QUOTA_EXCEEDED,
              BAD_ARGUMENTS);
      case EXISTS, GET_DATA, GET_CHILDREN, GET_ACL, MULTI_READ, GET_ALL_CHILDREN_NUMBER, READ ->
          List.of(NO_NODE, NO_AUTH);
      case REMOVE_WATCHES -> List.of(NO_WATCHER);
      case SYNC, ADD_WATCH, GET_EPHEMERALS, CLOSE_SESSION -> List.of();
    };
  }

  /** Throws {@link IllegalArgumentException} with the reason. */
  static void check(Fault fault) {
    require(fault.after() >= 0, "after must not be negative");
    require(fault.times().orElse(1) > 0, "times must be at least 1");
    require(
        fault.probability() > 0 && fault.probability() <= 1,
        "probability must be above 0 and at most 1");
    require(
        !Rule.isImmediate(fault) || fault.times().orElse(1) == 1,
        "an event that selects no request happens once. Add op, path, after or probability");
    Glob.ofPaths(fault.path().orElse("/"), IllegalArgumentException::new);
    Action action = fault.actions().get(0);
    if (action instanceof Action.Delay delay) {
      require(
          Math.abs(delay.by().toDays()) < 365 && delay.by().toMillis() > 0,
          "a delay must be from 1ms to a year");
    } else if (action instanceof Action.Fail fail) {
      checkError(fault, fail.error());
    }
  }

  private static void checkError(Fault fault, ErrorCode error) {
    require(error != ErrorCode.SESSION_EXPIRED, "use expire-session for SessionExpired");
    require(error != ErrorCode.NOT_READ_ONLY, "use read-only for NotReadOnly");
    for (Operation op : fault.ops()) {
      List<ErrorCode> possible = possibleErrors(op);
      require(
          possible.contains(error),
          "%s cannot fail with %s%s"
              .formatted(
                  op, error, possible.isEmpty() ? ", or at all" : ". Its errors are " + possible));
    }
    require(
        Arrays.stream(Operation.values()).anyMatch(op -> possibleErrors(op).contains(error)),
        "no valid request fails with " + error);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
