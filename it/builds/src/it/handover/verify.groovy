import java.util.zip.ZipFile

def text = { name -> new File(basedir, name).text }
def entries = { name -> new ZipFile(new File(basedir, name)).withCloseable { it.entries()*.name } }
def (inReactor, fromRepository) = text('build.log').split('BUILD SUCCESS')

for (log in [inReactor, fromRepository]) {
  assert log =~ /Tests run: 1, Failures: 0, Errors: 0, Skipped: 0,.*ServiceTest/
  assert log =~ /\] +\/app\/schema .*"2"/
  assert log =~ /\] +\/old\/app\/schema .*"2"/
  assert !log.contains('has not been attached')
}
assert new File(localRepositoryPath, 'com/example/handover/migration/1.0/migration-1.0-final.zip').bytes ==
    new File(basedir, 'migration/target/migration-1.0-final.zip').bytes

assert entries('migration/target/migration-1.0-final.zip').count { !it.endsWith('/') } == 1
assert entries('service/target/service-1.0-zkstore-moved.zip').any { it.startsWith('version-2/snapshot.') }
assert text('service/target/zkstore/moved/zkstore.properties').contains('zkstore.moved.connectString=127.0.0.1:')

assert text('migration/target/before.txt') =~ /\/app\/schema .*"1"/
assert text('migration/target/writes.jsonl').readLines()*.contains('"/app/schema"') == [true]
assert text('migration/target/zkstore/default/report.html').contains('<html')
assert inReactor.contains('1 difference')
assert inReactor.contains('The tree equals')
