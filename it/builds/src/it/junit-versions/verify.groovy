import groovy.xml.XmlSlurper

def counts = ['5.10', '5.14', '6.1'].collect { line ->
  def suites = new File(basedir, "jupiter-$line/target/surefire-reports")
      .listFiles().findAll { it.name.endsWith('.xml') }.collect { new XmlSlurper().parse(it) }
  def classPath = suites[0].'**'.find { it.@name == 'surefire.test.class.path' }.@value.text()
  assert classPath.contains("junit-jupiter-engine-${line}.")
  assert classPath.contains('zkstore-junit-0.1.0-SNAPSHOT.jar')
  assert classPath.contains('assertj') == (line != '5.10')
  assert suites.every { it.@skipped == '0' }
  suites.sum { it.testcase.size() }
}
assert counts[0] > 50 && counts.unique().size() == 1
