package dev.zkstore.internal.quick;

import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.config.Switches;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.traffic.Entrance;
import dev.zkstore.model.ZkStoreException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the rest of zkstore calls to make a store's clients quick. */
public final class Quick {
  /** The property that holds {@code off}, {@code close} or {@code all}. */
  public static final String PROPERTY = "zkstore.quickClients";

  private Quick() {}

  /**
   * A store's own value wins over the property, and that over the front end's default.
   *
   * @throws ZkStoreException if the property decides and is none of the three
   */
  public static QuickClients choose(
      QuickClients declared, @Nullable String property, QuickClients fallback) {
    if (declared != QuickClients.DEFAULT) {
      return declared;
    } else if (property == null || property.isBlank()) {
      return fallback;
    }
    return switch (property.strip().toLowerCase(Locale.ROOT)) {
      case "off" -> QuickClients.OFF;
      case "close" -> QuickClients.CLOSE;
      case "all" -> QuickClients.ALL;
      default ->
          throw Problems.of("%s is %s. Write off, close or all", PROPERTY, Texts.quote(property));
    };
  }

  /**
   * The value for a store that nothing but the system property, or the environment, has a say in.
   */
  public static QuickClients choose(QuickClients declared) {
    return choose(declared, Switches.system().get(PROPERTY).orElse(null), QuickClients.CLOSE);
  }

  /**
   * Begins to reach the client's classes before a test that has no store can load them. It neither
   * throws nor logs.
   *
   * @return null if the property forbids it
   */
  public static @Nullable Preparation prepare(@Nullable String property) {
    try {
      QuickClients value = choose(QuickClients.DEFAULT, property, QuickClients.CLOSE);
      return value == QuickClients.OFF ? null : Preparation.start(null);
    } catch (ZkStoreException mayHaveMeantOff) {
      return null;
    }
  }

  /**
   * Gives this store's clients their pace, until it is closed. A running ZooKeeper that a store
   * only borrows is another server, and is left alone.
   *
   * @param loader sees the client's classes, unless the thread's context loader or ours does
   */
  public static void attach(ZkStore store, QuickClients value, @Nullable ClassLoader loader) {
    if (store instanceof Entrance.Keeper keeper && Host.open(keeper.entrance(), value)) {
      for (ClassLoader each : Preparation.loadersBeside(loader)) {
        ClientClasses.reachOrExplain(each);
      }
    }
  }

  /** Gives an attached store another value, for the test whose turn it is. */
  public static void change(ZkStore store, QuickClients value) {
    if (store instanceof Entrance.Keeper keeper) {
      Host.change(keeper.entrance(), value);
    }
  }
}
