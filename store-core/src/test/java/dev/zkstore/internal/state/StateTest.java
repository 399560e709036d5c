package dev.zkstore.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Node;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateTest {
  @Test
  void theEmptyTreeHasZooKeepersDigestAndStats() {
    assertThat(State.EMPTY.digest()).isEqualTo(1371985504L);
    assertThat(State.EMPTY.walk("/").map(Node::path))
        .containsExactly("/", "/zookeeper", "/zookeeper/config", "/zookeeper/quota");
    assertThat(State.EMPTY.get("/").stat().cversion()).isEqualTo(-1);
    assertThat(State.EMPTY.get("/zookeeper/config").stat().aversion()).isEqualTo(-1);
  }

  @Test
  void aMissingNodeShowsItsNeighbours() {
    State state = create(create(State.EMPTY, "/app"), "/app/config");
    assertThatThrownBy(() -> state.get("/app/conifg/x"))
        .hasMessageContaining("The children of /app are [config]");
  }

  @Test
  void aMistypedPathIsNotSimplyAbsent() {
    State state = create(State.EMPTY, "/app");
    assertThatThrownBy(() -> state.exists("app")).hasMessageContaining("must start with /");
    assertThatThrownBy(() -> state.exists("/app/")).hasMessageContaining("must not end with /");
  }

  @Test
  void treesAreEqualByTheirNodes() {
    assertThat(create(State.EMPTY, "/a"))
        .isEqualTo(create(State.EMPTY, "/a"))
        .isNotEqualTo(create(State.EMPTY, "/b"));
    State closed =
        State.EMPTY.apply(
            new Txn(
                1,
                0,
                1,
                0,
                new Op.SetAcl("/zookeeper/quota", List.of(Acl.parse("ip:127.0.0.1:r")), 0)));
    assertThat(closed).isNotEqualTo(State.EMPTY);
  }

  private static State create(State state, String path) {
    Op op = new Op.Create(OpType.CREATE, path, Data.EMPTY, Acl.OPEN, NodeMode.PERSISTENT, 0, -1);
    return state.apply(new Txn(state.zxid() + 1, 5, 1, 0, op));
  }
}
