package dev.zkstore.internal.client;

import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.state.Values;
import dev.zkstore.model.Acl;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The bodies of our own requests. They take any version, and set no watch. */
public final class Bodies {
  private Bodies() {}

  public static Consumer<JuteOut> create(String path, byte @Nullable [] data, int flags) {
    return out ->
        Values.writeAcl(out.writeString(path).writeBuffer(data), Acl.OPEN).writeInt(flags);
  }

  public static Consumer<JuteOut> delete(String path) {
    return out -> out.writeString(path).writeInt(-1);
  }

  public static Consumer<JuteOut> setAcl(String path, List<Acl> acl) {
    return out -> Values.writeAcl(out.writeString(path), acl).writeInt(-1);
  }

  public static Consumer<JuteOut> read(String path) {
    return out -> out.writeString(path).writeBool(false);
  }
}
