package dev.zkstore.it.bench;

import java.util.ArrayList;
import java.util.List;

/** A column of a table: a server, and the system properties that tune it. */
record Subject(String name, Class<? extends Server> server, List<String> properties) {
  static final Subject OURS = ours("zkstore", "");
  static final Subject BARE = new Subject("bare socket", BareSocket.class, List.of());

  private static final String NIO = "-Dzookeeper.nio.numWorkerThreads=0";
  private static final String NETTY =
      "-Dzookeeper.serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory";

  static final List<Subject> PEERS =
      List.of(
          peer("TestingServer, NIO", RealServer.Curator.class, NIO),
          peer("TestingServer, Netty", RealServer.Curator.class, NETTY),
          peer("hand-wired, NIO", RealServer.HandWired.class, NIO),
          peer("hand-wired, Netty", RealServer.HandWired.class, NETTY));

  static Subject ours(String name, String variant) {
    return new Subject(name, OurServer.class, List.of("-Dvariant=" + variant));
  }

  private static Subject peer(String name, Class<? extends Server> server, String transport) {
    return new Subject(
        name,
        server,
        List.of(
            transport,
            "-Dzookeeper.forceSync=no",
            "-Dzookeeper.preAllocSize=64",
            "-Dzookeeper.admin.enableServer=false"));
  }

  /** A later property overrides an earlier one. */
  Subject with(String property) {
    List<String> more = new ArrayList<>(properties);
    more.add(property);
    return new Subject(name, server, more);
  }

  boolean isPeer() {
    return RealServer.class.isAssignableFrom(server);
  }
}
