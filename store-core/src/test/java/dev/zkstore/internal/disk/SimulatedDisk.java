package dev.zkstore.internal.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Passes every change on to real files, where the readers see it, and keeps track of what a power
 * loss would leave. Of a file's unsynced bytes any prefix may survive, with or without zeros up to
 * its new length. Of a directory's unsynced changes any prefix may survive, whatever happens to
 * other directories and to the files' content. A rename between two directories is one step.
 */
public final class SimulatedDisk implements Disk {
  /** Runs before each step. Throwing fails the step. */
  public interface Hook {
    void before(String step) throws IOException;
  }

  /** A file, or a folder if it has entries. */
  private static final class Inode {
    byte[] content = new byte[0];
    byte[] synced = new byte[0];
    int end;
    int syncedEnd;

    /** The entries as last synced, and then after each change since. */
    final List<Map<String, Inode>> versions = new ArrayList<>();

    Map<String, Inode> entries() {
      return versions.get(versions.size() - 1);
    }

    Map<String, Inode> change() {
      versions.add(new TreeMap<>(entries()));
      return entries();
    }

    void syncEntries() {
      versions.subList(0, versions.size() - 1).clear();
    }
  }

  private final Disk real = Disk.real();
  private final Path top;
  private final Inode root = folder();
  private volatile Hook hook = step -> {};
  private int open;

  /** Watches over an empty folder. */
  public SimulatedDisk(Path top) {
    this.top = top;
  }

  public void hook(Hook newHook) {
    hook = newHook;
  }

  public synchronized int openFiles() {
    return open;
  }

  /** Writes into a new folder what might be found after the power went now. */
  public synchronized void afterPowerLoss(Path target, Random luck) throws IOException {
    write(root, target, luck);
  }

  private static void write(Inode node, Path target, Random luck) throws IOException {
    if (node.versions.isEmpty()) {
      int kept = node.syncedEnd + some(node.end - node.syncedEnd, luck);
      int length = luck.nextBoolean() ? node.content.length : Math.max(kept, node.synced.length);
      Files.write(target, Arrays.copyOf(Arrays.copyOf(node.content, kept), length));
      return;
    }
    Files.createDirectories(target);
    for (var entry : node.versions.get(some(node.versions.size() - 1, luck)).entrySet()) {
      write(entry.getValue(), target.resolve(entry.getKey()), luck);
    }
  }

  /** None, all, or any part. */
  private static int some(int all, Random luck) {
    int choice = luck.nextInt(3);
    return choice == 0 ? 0 : choice == 1 ? all : luck.nextInt(all + 1);
  }

  @Override
  public Output append(Path file) throws IOException {
    hook.before("open " + name(file));
    synchronized (this) {
      Output output = real.append(file);
      if (find(file) == null) {
        find(file.getParent()).change().put(name(file), new Inode());
      }
      open++;
      return new Tracked(output, find(file), name(file));
    }
  }

  @Override
  public void createDirectory(Path directory) throws IOException {
    hook.before("mkdir " + name(directory));
    synchronized (this) {
      real.createDirectory(directory);
      find(directory.getParent()).change().put(name(directory), folder());
    }
  }

  @Override
  public void move(Path from, Path to) throws IOException {
    hook.before("rename " + name(to));
    synchronized (this) {
      real.move(from, to);
      Inode source = find(from.getParent());
      Inode target = find(to.getParent());
      Inode moved = source.change().remove(name(from));
      (source == target ? source.entries() : target.change()).put(name(to), moved);
    }
  }

  @Override
  public void link(Path link, Path existing) throws IOException {
    hook.before("link " + name(link));
    synchronized (this) {
      real.link(link, existing);
      find(link.getParent()).change().put(name(link), find(existing));
    }
  }

  @Override
  public void delete(Path file) throws IOException {
    if (Files.exists(file)) {
      hook.before("delete " + name(file));
      synchronized (this) {
        real.delete(file);
        find(file.getParent()).change().remove(name(file));
      }
    }
  }

  @Override
  public void syncDirectory(Path directory) throws IOException {
    hook.before("syncdir " + name(directory));
    synchronized (this) {
      find(directory).syncEntries();
    }
  }

  private Inode find(Path path) {
    Inode node = root;
    for (int i = top.getNameCount(); i < path.getNameCount(); i++) {
      node = node.entries().get(path.getName(i).toString());
    }
    return node;
  }

  private static Inode folder() {
    Inode folder = new Inode();
    folder.versions.add(Map.of());
    return folder;
  }

  private static String name(Path path) {
    return path.getFileName().toString();
  }

  private final class Tracked extends Output {
    private final Output output;
    private final Inode node;
    private final String name;

    Tracked(Output output, Inode node, String name) {
      this.output = output;
      this.node = node;
      this.name = name;
    }

    /** A write that fails gets half-way first, as on a disk that fills up. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      int written = length / 2;
      try {
        hook.before("write " + name);
        written = length;
      } finally {
        synchronized (SimulatedDisk.this) {
          output.write(bytes, offset, written);
          node.content =
              Arrays.copyOf(node.content, Math.max(node.content.length, node.end + written));
          System.arraycopy(bytes, offset, node.content, node.end, written);
          node.end += written;
        }
      }
    }

    @Override
    public void setLength(long length) throws IOException {
      hook.before("resize " + name);
      synchronized (SimulatedDisk.this) {
        output.setLength(length);
        node.content = Arrays.copyOf(node.content, (int) length);
      }
    }

    @Override
    public void sync() throws IOException {
      hook.before("sync " + name);
      synchronized (SimulatedDisk.this) {
        node.synced = node.content;
        node.syncedEnd = node.end;
      }
    }

    @Override
    public void close() throws IOException {
      synchronized (SimulatedDisk.this) {
        open--;
        output.close();
      }
    }
  }
}
