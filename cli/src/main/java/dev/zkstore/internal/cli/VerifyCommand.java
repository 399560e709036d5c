package dev.zkstore.internal.cli;

import dev.zkstore.internal.disk.restore.Verification;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.VerifyPrinter;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description = "Checks every checksum, seal, digest and gap. Exits with 1 on damage.",
    footer = {"", "Example:", "  zkstore verify backup.tar.gz"})
final class VerifyCommand extends SourceCommand {
  @Mixin Options.Form format;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    Verification result = input.verify();
    exitCode = result.damaged() ? Main.FAILED : Main.OK;
    VerifyPrinter.print(result, format.value, terminal::print);
  }
}
