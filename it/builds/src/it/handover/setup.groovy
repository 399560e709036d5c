new File(localRepositoryPath, 'com/example/handover').deleteDir()
