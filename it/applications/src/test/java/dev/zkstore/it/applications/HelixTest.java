package dev.zkstore.it.applications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.ZkStore;
import dev.zkstore.model.Node;
import dev.zkstore.model.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.helix.HelixAdmin;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixManagerFactory;
import org.apache.helix.InstanceType;
import org.apache.helix.examples.LeaderStandbyStateModelFactory;
import org.apache.helix.manager.zk.ZKHelixAdmin;
import org.apache.helix.model.InstanceConfig;
import org.apache.helix.model.LeaderStandbySMD;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HelixTest {
  private static final String CLUSTER = "shop";
  private static final String CONTROLLER = "/shop/CONTROLLER/LEADER";
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final ZkStore store = ZkStore.builder().start();
  private final HelixAdmin admin =
      new ZKHelixAdmin.Builder().setZkAddress(store.connectString()).build();
  private final List<HelixManager> managers = new ArrayList<>();

  @AfterEach
  void disconnect() {
    try (store) {
      managers.forEach(HelixManager::disconnect);
      admin.close();
    }
  }

  @Test
  void controllersAndParticipantsReplaceALostLeader() throws Exception {
    admin.addCluster(CLUSTER);
    admin.addStateModelDef(CLUSTER, LeaderStandbySMD.name, LeaderStandbySMD.build());
    HelixManager first = join("first", InstanceType.CONTROLLER);
    store.await(tree -> tree.exists(CONTROLLER), PATIENCE);
    HelixManager second = join("second", InstanceType.CONTROLLER);
    HelixManager east = join("east", InstanceType.PARTICIPANT);
    admin.addResource(CLUSTER, "till", 1, LeaderStandbySMD.name, "FULL_AUTO");
    admin.rebalance(CLUSTER, "till", 1);
    store.await(tree -> leadsTheTill(tree, "east"), PATIENCE);
    join("west", InstanceType.PARTICIPANT);
    assertThat(managers).filteredOn(HelixManager::isLeader).containsExactly(first);

    // Cut off for good, so that it cannot win the next election with a new session.
    long session = store.faults().ownerOf(CONTROLLER);
    store.faults().partition(session);
    store.faults().expireSession(session);
    store.await(tree -> text(tree, CONTROLLER).contains("\"second\""), PATIENCE);
    assertThat(second.isLeader()).isTrue();

    east.disconnect();
    store.await(tree -> leadsTheTill(tree, "west"), PATIENCE);
    assertThat(admin.getResourceExternalView(CLUSTER, "till").getStateMap("till_0"))
        .containsOnlyKeys("west");
    store.faults().rules().forEach(rule -> rule.release());
  }

  private HelixManager join(String name, InstanceType type) throws Exception {
    HelixManager manager =
        HelixManagerFactory.getZKHelixManager(CLUSTER, name, type, store.connectString());
    if (type == InstanceType.PARTICIPANT) {
      InstanceConfig instance = new InstanceConfig(name);
      instance.setHostName("127.0.0.1");
      admin.addInstance(CLUSTER, instance);
      manager
          .getStateMachineEngine()
          .registerStateModelFactory(LeaderStandbySMD.name, new LeaderStandbyStateModelFactory());
    }
    managers.add(manager);
    manager.connect();
    return manager;
  }

  private static boolean leadsTheTill(Tree tree, String participant) {
    return text(tree, "/shop/EXTERNALVIEW/till")
        .replaceAll("\\s", "")
        .contains("\"" + participant + "\":\"LEADER\"");
  }

  private static String text(Tree tree, String path) {
    return tree.find(path).map(Node::text).orElse("");
  }
}
