package dev.zkstore.internal.state;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import java.util.ArrayList;
import java.util.List;

/** The encoding of data and ACLs, which is the same in files and on the wire. */
public final class Values {
  private static final byte[] OPEN_ACL = entries(new JuteOut(64), Acl.OPEN).toByteArray();

  private Values() {}

  public static Data readData(JuteIn in) {
    int length = in.readInt();
    return length == -1 ? Data.NULL : Data.of(in.array(), in.skip(length), length);
  }

  public static void writeData(JuteOut out, Data data) {
    out.writeInt(data.isNull() ? -1 : data.size());
    int at = out.reserve(data.size());
    data.copyTo(out.array(), at);
  }

  /**
   * Passes over the open ACL if it comes next. Nearly every node has it, so it is never decoded.
   */
  public static boolean skipOpenAcl(JuteIn in) {
    return in.skipIfNext(OPEN_ACL);
  }

  /** Reads a stored ACL, in which a null list or id counts as empty. */
  public static List<Acl> readAcl(JuteIn in) {
    if (skipOpenAcl(in)) {
      return Acl.OPEN;
    }
    List<Acl> acl = new ArrayList<>();
    for (int count = in.readInt(); count > 0; count--) {
      int permissions = in.readInt();
      String scheme = in.readText();
      String id = in.readString();
      acl.add(new Acl(permissions, scheme, id == null ? "" : id));
    }
    return List.copyOf(acl);
  }

  public static JuteOut writeAcl(JuteOut out, List<Acl> acl) {
    return acl.equals(Acl.OPEN) ? out.writeRaw(OPEN_ACL, 0, OPEN_ACL.length) : entries(out, acl);
  }

  private static JuteOut entries(JuteOut out, List<Acl> acl) {
    out.writeInt(acl.size());
    for (Acl entry : acl) {
      out.writeInt(entry.permissions()).writeString(entry.scheme()).writeString(entry.id());
    }
    return out;
  }
}
