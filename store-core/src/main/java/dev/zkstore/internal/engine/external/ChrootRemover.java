package dev.zkstore.internal.engine.external;

import dev.zkstore.internal.client.Bodies;
import dev.zkstore.internal.client.Client;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.model.Acl;
import dev.zkstore.model.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** Deletes a chroot and all that is in it. */
final class ChrootRemover {
  /** A client that the test left open may still be creating nodes. */
  private static final int ATTEMPTS = 5;

  private ChrootRemover() {}

  static void remove(Client client, String chroot) {
    List<String> failures = new ArrayList<>();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      failures.clear();
      List<String> paths = list(client, chroot, attempt > 0);
      for (int i = paths.size() - 1; i >= 0; i--) {
        String path = paths.get(i);
        client.send(
            OpCode.DELETE,
            Bodies.delete(path),
            (error, reply) -> {
              if (error != 0 && error != ErrorCode.NO_NODE.code()) {
                failures.add(Texts.quote(path) + " (" + Client.describe(error) + ")");
              }
            });
      }
      client.await(0);
      if (failures.isEmpty()) {
        return;
      }
    }
    throw Problems.of(
        "%s cannot be deleted, so remove it by hand. Next time close all clients first, and if an ACL is the cause, set %s to a user:password that it allows",
        failures.get(0), ExternalStore.CREDENTIALS);
  }

  /** The paths that can be seen, parents first. */
  private static List<String> list(Client client, String chroot, boolean openingAcls) {
    List<String> paths = new ArrayList<>(List.of(chroot));
    for (int next = 0; next < paths.size(); next++) {
      String path = paths.get(next);
      if (openingAcls) {
        // If this is refused as well, the delete says so.
        client.send(OpCode.SET_ACL, Bodies.setAcl(path, Acl.OPEN), (error, no) -> {});
      }
      client.send(
          OpCode.GET_CHILDREN,
          Bodies.read(path),
          (error, reply) -> {
            for (int count = error == 0 ? reply.readInt() : 0; count > 0; count--) {
              paths.add(ZPaths.child(path, reply.readText()));
            }
          });
      if (next == paths.size() - 1) {
        client.await(0);
      }
    }
    return paths;
  }
}
