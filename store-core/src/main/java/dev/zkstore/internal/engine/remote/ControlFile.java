package dev.zkstore.internal.engine.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.security.SecureRandom;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a hosted store listens for control, and the token that it asks for. */
public record ControlFile(int port, byte[] token) {
  private static final String NAME = "control.token";
  private static final int TOKEN_BYTES = 32;
  private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,4}) ([0-9a-f]{64})\n");

  static ControlFile random(int port) {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    return new ControlFile(port, token);
  }

  /** The one in this directory. Anything that we did not write counts as none. */
  static Optional<ControlFile> read(Path directory) {
    Path file = directory.resolve(NAME);
    try {
      Matcher fields = FORM.matcher(Files.readString(file, ISO_8859_1));
      return fields.matches() && Integer.parseInt(fields.group(1)) <= 0xffff
          ? Optional.of(
              new ControlFile(
                  Integer.parseInt(fields.group(1)), HexFormat.of().parseHex(fields.group(2))))
          : Optional.empty();
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Problems.of(
          "Cannot read %s (%s). Only the user who started the store may reach it", file, e);
    }
  }

  /** Writes it so that nobody but its owner can ever read it, and nobody sees half of it. */
  public void write(Path directory) throws IOException {
    // On POSIX, a temporary file is its owner's alone from the moment that it exists.
    Path temporary = Files.createTempFile(directory, NAME, ".tmp");
    AclFileAttributeView windows =
        Files.getFileAttributeView(temporary, AclFileAttributeView.class);
    if (windows != null) {
      windows.setAcl(
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(windows.getOwner())
                  .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                  .build()));
    }
    Files.writeString(temporary, port + " " + HexFormat.of().formatHex(token) + "\n");
    Disk.real().move(temporary, directory.resolve(NAME));
  }

  public static void delete(Path directory) throws IOException {
    Disk.real().delete(directory.resolve(NAME));
  }
}
