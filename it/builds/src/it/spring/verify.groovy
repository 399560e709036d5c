assert new File(basedir, 'build.log').text.contains('Tests run: 2, Failures: 0, Errors: 0, Skipped: 0')
for (test in ['OrdersTest', 'ImportedConfigTest']) {
  assert new File(basedir, "target/zkstore/example.$test/class/version-2").list().any { it.startsWith('log.') }
}
