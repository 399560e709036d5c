package dev.zkstore.internal.maven.hosting;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.build.HostedStore;
import dev.zkstore.internal.tools.Messages;
import dev.zkstore.internal.tools.OnExit;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Set;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/**
 * A store in Maven's JVM, which ends at {@code stop}, with its module or at Ctrl-C, whichever comes
 * first. A killed Maven needs nothing: the port goes with the process, and the log is whole.
 *
 * <p>Maven closes a plugin's class loader before it exits, so a shutdown hook serves for Ctrl-C
 * alone. The end of a build is heard by wrapping the request's listener.
 */
public final class BuildStore {
  private static final Set<ExecutionEvent.Type> MODULE_ENDS =
      Set.of(ExecutionEvent.Type.ProjectSucceeded, ExecutionEvent.Type.ProjectFailed);

  private final HostedStore hosted;
  private final Path directory;
  private final Messages messages;
  private final OnExit onCtrlC;
  private boolean running = true;

  public BuildStore(StoreSpec spec, MavenSession session, MavenProject project, Messages messages)
      throws IOException {
    this.hosted = spec.start(null);
    this.directory = spec.directory().toPath();
    this.messages = messages;
    this.onCtrlC = new OnExit(this::finish);
    listen(session.getRequest(), project.getId());
  }

  private void listen(MavenExecutionRequest request, String module) {
    synchronized (request) {
      ExecutionListener next = request.getExecutionListener();
      request.setExecutionListener(
          (ExecutionListener)
              Proxy.newProxyInstance(
                  ExecutionListener.class.getClassLoader(),
                  new Class<?>[] {ExecutionListener.class},
                  (proxy, method, arguments) -> {
                    if (arguments != null && arguments[0] instanceof ExecutionEvent event) {
                      hear(event, module);
                    }
                    try {
                      return next == null ? null : method.invoke(next, arguments);
                    } catch (InvocationTargetException e) {
                      throw e.getCause();
                    }
                  }));
    }
  }

  private void hear(ExecutionEvent event, String module) {
    if (event.getType() == ExecutionEvent.Type.SessionEnded
        || (MODULE_ENDS.contains(event.getType()) && event.getProject().getId().equals(module))) {
      try {
        stop();
      } catch (ZkStoreException e) {
        event.getSession().getResult().addException(e);
      }
    }
  }

  public ZkStore store() {
    return hosted.store();
  }

  public synchronized boolean isRunning() {
    return running;
  }

  public void stop() {
    try {
      finish();
    } finally {
      onCtrlC.cancel();
    }
  }

  private synchronized void finish() {
    if (running) {
      running = false;
      hosted.close();
      hosted.rules().warnings().forEach(messages::warn);
      messages.say(
          "Store " + directory.getFileName() + " has stopped. Its files are kept in " + directory);
    }
  }
}
