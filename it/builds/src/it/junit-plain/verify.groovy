import groovy.xml.XmlSlurper

def (without, with) = ['without', 'with'].collect { module ->
  def suites = new File(basedir, "$module/target/surefire-reports")
      .listFiles().findAll { it.name.endsWith('.xml') }.collect { new XmlSlurper().parse(it) }
  def classPath = suites[0].'**'.find { it.@name == 'surefire.test.class.path' }.@value.text()
  [tests: suites.sum { it.testcase.size() },
   jars: classPath.tokenize(File.pathSeparator).collect { new File(it) }.findAll { it.isFile() }]
}
assert without.tests == 3 && with.tests == 3
assert with.jars.containsAll(without.jars)

def added = with.jars - without.jars
assert added*.name.collect { it.replaceAll(/-\d.*/, '') }.sort() ==
    ['snappy-java', 'zkstore-core', 'zkstore-junit']
assert added.sum { it.length() } <= 6_000_000
