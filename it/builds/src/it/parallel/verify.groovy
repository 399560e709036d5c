def log = new File(basedir, 'build.log').text
// A profile that the outer build was given is not this build's concern.
assert log.findAll(/\[WARNING\] (?!The requested profile).*/) == []
assert log.count('is listening on') == 5
assert log.count('has stopped') == 5

['a', 'b', 'c', 'd'].each { module ->
  assert log =~ /\/module .*"$module"/
  def outputs = new Properties()
  new File(basedir, "$module/target/zkstore/default/zkstore.properties").withInputStream(outputs.&load)
  assert log.contains("is listening on 127.0.0.1:${outputs['zkstore.boundPort']}")
}

['skipITs', 'zkstore.skip', 'skipTests', 'maven.test.skip'].each { property ->
  assert log.count("Skipped: $property is set") == 3
}
assert new File(basedir, 'b/b.yaml').text =~ /module"?: "?b/
assert log.contains('zkstore:attach')
