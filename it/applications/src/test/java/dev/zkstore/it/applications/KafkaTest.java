package dev.zkstore.it.applications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.ZkStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;

class KafkaTest {
  private static final String TOPIC = "orders";
  private static final List<String> ORDERS = List.of("tea", "coffee", "cocoa");

  @TempDir private Path kept;
  @TempDir private Path brokerLogs;

  @Test
  void brokerServesATopicAndFindsItAgainInTheKeptFiles() throws Exception {
    Uuid id;
    try (ZkStore store = ZkStore.builder().dataDir(kept).start();
        Broker broker = new Broker(store, brokerLogs);
        Admin admin = Admin.create(broker.address())) {
      id = admin.createTopics(List.of(new NewTopic(TOPIC, 2, (short) 1))).topicId(TOPIC).get();
      produce(broker);
      assertThat(consume(broker, "first")).containsExactlyInAnyOrderElementsOf(ORDERS);
      assertThat(store.tree().children("/brokers/topics/orders/partitions")).hasSize(2);
      assertThat(store.tree().get("/controller_epoch").text()).isEqualTo("1");
    }

    try (ZkStore store = ZkStore.builder().seed(kept).start();
        Broker broker = new Broker(store, brokerLogs);
        Admin admin = Admin.create(broker.address())) {
      assertThat(consume(broker, "second")).containsExactlyInAnyOrderElementsOf(ORDERS);
      TopicDescription topic =
          admin.describeTopics(List.of(TOPIC)).allTopicNames().get().get(TOPIC);
      assertThat(topic.topicId()).isEqualTo(id);
      assertThat(topic.partitions()).hasSize(2);
      assertThat(store.tree().get("/controller_epoch").text()).isEqualTo("2");
    }
  }

  private static void produce(Broker broker) throws Exception {
    try (KafkaProducer<String, String> producer =
        new KafkaProducer<>(broker.address(), new StringSerializer(), new StringSerializer())) {
      for (String order : ORDERS) {
        producer.send(new ProducerRecord<>(TOPIC, order, order)).get();
      }
    }
  }

  private static List<String> consume(Broker broker, String group) {
    Properties settings = broker.address();
    settings.putAll(Map.of("group.id", group, "auto.offset.reset", "earliest"));
    List<String> values = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(TOPIC));
      while (values.size() < ORDERS.size()) {
        consumer.poll(Duration.ofSeconds(1)).forEach(record -> values.add(record.value()));
      }
    }
    return values;
  }

  /** A broker in ZooKeeper mode, on loopback. */
  private static final class Broker implements AutoCloseable {
    private final KafkaServer server;

    Broker(ZkStore store, Path logs) {
      Properties settings = new Properties();
      settings.put("zookeeper.connect", store.connectString());
      settings.put("zookeeper.session.timeout.ms", "60000");
      settings.put("broker.id", "1");
      settings.put("listeners", "PLAINTEXT://127.0.0.1:0");
      settings.put("log.dirs", logs.toString());
      settings.put("auto.create.topics.enable", "false");
      settings.put("offsets.topic.replication.factor", "1");
      settings.put("offsets.topic.num.partitions", "1");
      settings.put("group.initial.rebalance.delay.ms", "0");
      server = new KafkaServer(KafkaConfig.fromProps(settings), Time.SYSTEM, Option.empty(), false);
      server.startup();
    }

    Properties address() {
      Properties settings = new Properties();
      int port = server.boundPort(new ListenerName("PLAINTEXT"));
      settings.put("bootstrap.servers", "127.0.0.1:" + port);
      return settings;
    }

    @Override
    public void close() {
      server.shutdown();
      server.awaitShutdown();
    }
  }
}
