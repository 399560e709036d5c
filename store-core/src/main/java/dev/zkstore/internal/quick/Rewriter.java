package dev.zkstore.internal.quick;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V1_8;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;

/**
 * Changes one class of the client. {@code sleep(n)} becomes {@code sleep(hooks.applyAsLong(n))},
 * and {@code hooks.accept(address)} goes before the socket's {@code connect(address)}. No branch is
 * added, so the class's frames stay as they are.
 *
 * <p>This is the only class that uses ASM, and it is loaded only if there is a client.
 */
final class Rewriter extends ClassVisitor {
  static final String CONNECTION = "org.apache.zookeeper.ClientCnxn";

  /** A class of ours beside the client's, with the two fields below. */
  static final String BRIDGE = "org.apache.zookeeper.ZkStoreQuickClients";

  /** Holds the {@link Hooks}. */
  static final String HOOKS = "hooks";

  /** Holds why the classes were not all reached, for the next copy of zkstore. */
  static final String OBSTACLE = "obstacle";

  private static final String OBJECT = "Ljava/lang/Object;";

  private final Map<String, String> fields = new HashMap<>();
  private int sleeps;
  private int connects;

  private Rewriter(@Nullable ClassWriter writer) {
    super(ASM9, writer);
  }

  static byte[] bridge() {
    ClassWriter writer = new ClassWriter(0);
    String name = BRIDGE.replace('.', '/');
    writer.visit(V1_8, ACC_PUBLIC | ACC_SYNTHETIC, name, null, "java/lang/Object", null);
    writer.visitField(ACC_PUBLIC | ACC_STATIC | ACC_VOLATILE, HOOKS, OBJECT, null, null);
    writer.visitField(ACC_PUBLIC | ACC_STATIC | ACC_VOLATILE, OBSTACLE, OBJECT, null, null);
    return writer.toByteArray();
  }

  /** Whether this {@code ClientCnxn} has what {@link ClientView} reads. */
  static boolean isKnownConnection(byte[] original) {
    Rewriter reader = new Rewriter(null);
    new ClassReader(original).accept(reader, ClassReader.SKIP_CODE);
    return reader.fields.entrySet().containsAll(ClientView.FIELDS.entrySet());
  }

  /** Null unless the class has one sleep and, if it is the send thread, one connect. */
  static byte @Nullable [] rewrite(byte[] original, boolean sendThread) {
    ClassReader reader = new ClassReader(original);
    ClassWriter writer = new ClassWriter(reader, 0);
    Rewriter rewriter = new Rewriter(writer);
    reader.accept(rewriter, 0);
    boolean known =
        rewriter.sleeps == 1
            && rewriter.connects == (sendThread ? 1 : 0)
            && (!sendThread || rewriter.fields.containsKey(ClientView.OWNER));
    return known ? writer.toByteArray() : null;
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String type, String signature, Object value) {
    fields.put(name, type);
    return super.visitField(access, name, type, signature, value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String type, String signature, String[] exceptions) {
    return new Calls(super.visitMethod(access, name, type, signature, exceptions));
  }

  private final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(ASM9, next);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean face) {
      if (owner.equals("java/lang/Thread") && name.equals("sleep") && type.equals("(J)V")) {
        sleeps++;
        pushHooks();
        visitInsn(DUP_X2);
        visitInsn(POP);
        call("java/util/function/LongUnaryOperator", "applyAsLong", "(J)J");
      } else if (owner.equals("org/apache/zookeeper/ClientCnxnSocket")
          && name.equals("connect")
          && type.equals("(Ljava/net/InetSocketAddress;)V")) {
        connects++;
        visitInsn(DUP);
        pushHooks();
        visitInsn(SWAP);
        call("java/util/function/Consumer", "accept", "(" + OBJECT + ")V");
      }
      super.visitMethodInsn(opcode, owner, name, type, face);
    }

    private void pushHooks() {
      visitFieldInsn(GETSTATIC, BRIDGE.replace('.', '/'), HOOKS, OBJECT);
    }

    private void call(String owner, String name, String type) {
      super.visitMethodInsn(INVOKEINTERFACE, owner, name, type, true);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      super.visitMaxs(stack + 2, locals);
    }
  }
}
