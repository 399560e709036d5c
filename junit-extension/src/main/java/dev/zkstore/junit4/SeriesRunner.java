package dev.zkstore.junit4;

import dev.zkstore.internal.annotations.SeriesAnnotation;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.SeriesLoop;
import dev.zkstore.internal.text.Problems;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.junit.After;
import org.junit.Before;
import org.junit.runner.Description;
import org.junit.runners.BlockJUnit4ClassRunner;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.InitializationError;
import org.junit.runners.model.Statement;

/** One run of a sweep or an exploration: a new instance of the test, with all its rules. */
final class SeriesRunner extends BlockJUnit4ClassRunner {
  final Run run;
  private final Description description;
  private final Callable<Object> instances;
  private final SeriesAnnotation annotation;
  private final Consumer<Declaration> attach;
  private final List<String> offered = new ArrayList<>();

  private SeriesRunner(
      Description test,
      Callable<Object> instances,
      SeriesAnnotation annotation,
      Run run,
      Consumer<Declaration> attach)
      throws InitializationError {
    super(Junit4Host.classOf(test));
    this.description = test;
    this.instances = instances;
    this.annotation = annotation;
    this.run = run;
    this.attach = attach;
  }

  static void runAll(Level level, Description test, SeriesAnnotation annotation) throws Throwable {
    Callable<Object> instances =
        Instances.of(test, annotation.label() + " on " + level.scope.name());
    FrameworkMethod method = new FrameworkMethod(Junit4Host.methodOf(test).orElseThrow());
    SeriesLoop.run(
        level.scope,
        annotation.key(),
        Junit4Host::isAbort,
        annotation.series(),
        (run, scope, attach) -> {
          SeriesRunner once = new SeriesRunner(test, instances, annotation, run, attach);
          level.inRun(scope, once, once.methodBlock(method));
        });
  }

  /** Each rule names its store before it opens it. */
  void offer(Declaration store) {
    offered.add(store.name());
    if (annotation.store().isEmpty()
        ? offered.size() == 1
        : annotation.store().equals(store.name())) {
      attach.accept(store);
    }
  }

  @Override
  protected void collectInitializationErrors(List<Throwable> errors) {
    // The class's own runner has checked it, by its own rules.
  }

  @Override
  protected Description describeChild(FrameworkMethod method) {
    return description;
  }

  @Override
  protected Object createTest() throws Exception {
    return instances.call();
  }

  @Override
  protected Statement withBefores(FrameworkMethod method, Object target, Statement test) {
    return test;
  }

  @Override
  protected Statement withAfters(FrameworkMethod method, Object target, Statement test) {
    return new Statement() {
      @Override
      public void evaluate() throws Throwable {
        if (annotation.store().isEmpty()
            ? offered.size() > 1
            : !offered.contains(annotation.store())) {
          throw Problems.of(
              "%s on %s must name one of the stores %s, as in store = \"%s\"",
              annotation.label(), method.getName(), offered, offered.get(0));
        }
        SeriesLoop.phases(
            run, pieces(Before.class, target), test::evaluate, pieces(After.class, target));
      }
    };
  }

  private List<Run.Body> pieces(Class<? extends Annotation> kind, Object target) {
    return getTestClass().getAnnotatedMethods(kind).stream()
        .<Run.Body>map(method -> () -> method.invokeExplosively(target))
        .toList();
  }
}
