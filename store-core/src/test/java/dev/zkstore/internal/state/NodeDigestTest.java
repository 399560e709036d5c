package dev.zkstore.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class NodeDigestTest {
  @Test
  void isTheChecksumOfPathDataAndStatWhateverTheirLengths() {
    NodeDigest digests = new NodeDigest();
    Random random = new Random(1);
    StoredStat stat = new StoredStat(1, 2, 3, 4, 5, 6, 7, 8, 9);
    for (int name : new int[] {1, 100, 254, 255, 256, 1000}) {
      for (int size = -1; size < 600; size++) {
        String path = "/" + "n".repeat(name);
        byte[] data = new byte[Math.max(0, size)];
        random.nextBytes(data);
        ByteBuffer all = ByteBuffer.allocate(2000).put(path.getBytes(UTF_8)).put(data);
        all.putLong(1).putLong(2).putLong(9).putLong(3).putLong(4);
        all.putInt(5).putInt(6).putInt(7).putLong(8);
        CRC32 expected = new CRC32();
        expected.update(all.flip());

        assertThat(digests.of(path, size < 0 ? null : data, stat))
            .as("a name of %d and data of %d", name, size)
            .isEqualTo((int) expected.getValue());
      }
    }
  }
}
