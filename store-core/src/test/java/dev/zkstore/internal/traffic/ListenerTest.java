package dev.zkstore.internal.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.engine.GatedStore;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ListenerTest extends StoreTestBase {
  private static InetAddress ipv6Loopback() {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getByName("::1"))) {
      return probe.getInetAddress();
    } catch (IOException e) {
      return abort("This machine has no IPv6 loopback address");
    }
  }

  @Test
  void bothLoopbackAddressesServeAndRefuseTogether() throws IOException {
    List<InetAddress> both = List.of(InetAddress.getByName("127.0.0.1"), ipv6Loopback());
    ZkStore store = start(builder());
    for (int round = 0; round < 2; round++) {
      for (InetAddress address : both) {
        answered(closeLater(new Peer(address, store.port())).hello(0, TIMEOUT, false)).ping();
      }
      store.stop();
      store.stop();
      for (InetAddress address : both) {
        assertThatThrownBy(() -> new Peer(address, store.port()))
            .hasCauseInstanceOf(ConnectException.class);
      }
      store.restart();
    }
  }

  @Test
  void anAddressThatIsGivenIsTheOnlyOne() {
    InetAddress other = ipv6Loopback();
    ZkStore store = start(builder().set("clientPortAddress", "127.0.0.1"));
    assertThat(((GatedStore) store).gate().addresses())
        .map(InetSocketAddress::getAddress)
        .hasSize(1)
        .doesNotContain(other);
  }

  @Test
  void aPortThatIsTakenOnTheOtherLoopbackAddressIsRefusedAndLeftFree() throws IOException {
    ZkStore first = start(builder());
    first.close();
    try (ServerSocket taken = new ServerSocket(first.port(), 1, ipv6Loopback())) {
      assertThatThrownBy(builder().port(first.port())::start)
          .hasMessageContainingAll("Cannot listen on", "[0:0:0:0:0:0:0:1]:" + first.port());
    }
    session(start(builder().port(first.port()))).ping();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aStoppedStoreKeepsItsPortUntilItIsClosed() throws IOException {
    ZkStore store = start(builder());
    InetSocketAddress address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), store.port());
    store.stop();
    assertThatThrownBy(() -> closeLater(new Socket()).bind(address))
        .isInstanceOf(BindException.class);
    store.close();
    closeLater(new Socket()).bind(address);
  }
}
