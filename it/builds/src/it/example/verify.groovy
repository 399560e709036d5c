import java.util.zip.ZipFile

def log = new File(basedir, 'build.log').text
assert log =~ /Store default is listening on 127\.0\.0\.1:\d+/
assert log =~ /setData.*\/billing\/last-invoice/
// A profile that the outer build was given is not this build's concern.
assert log.findAll(/\[WARNING\] (?!The requested profile).*/) == []

def zip = new File(basedir, 'target/billing-1.0-zkstore.zip')
assert log.contains("Attached $zip.canonicalPath")
def names = new ZipFile(zip).withCloseable { it.entries()*.name }
assert names.count { it.startsWith('version-2/snapshot.') } == 2
assert names.count { it.startsWith('version-2/log.') } == 1
assert !names.any { it.contains('token') }

assert new File(basedir, 'target/zkstore/default/zkstore.properties').text.contains('zkstore.boundPort=')
assert new File(basedir,
    'target/zkstore/com.example.billing.BillingServiceTest/goesOnFromProductionsLastInvoice/version-2').list()
