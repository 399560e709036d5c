package dev.zkstore.junit.manual;

import static dev.zkstore.assertj.ZkAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.ZkConnectString;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@EmbeddedZkStore(seed = "classpath:flags.yaml")
class FlagsTest {
  CuratorFramework curator;

  @BeforeEach
  void connect(@ZkConnectString String address) {
    curator = CuratorFrameworkFactory.newClient(address, new RetryNTimes(5, 100));
    curator.start();
  }

  @AfterEach
  void disconnect() {
    curator.close();
  }

  @Test
  void switchesAFlagOff(ZkStore store) throws Exception {
    curator.setData().forPath("/flags/beta", "off".getBytes(UTF_8));

    assertEquals("off", store.tree().get("/flags/beta").text());
  }

  @Test
  void aLostReplyMakesCuratorWriteTwice(ZkStore store) throws Exception {
    store.faults().inject("lose-reply op=setData times=1");

    curator.setData().forPath("/flags/beta", "off".getBytes(UTF_8));

    assertThat(store).writes().to("/flags/beta").hasData("off", "off");
  }
}
