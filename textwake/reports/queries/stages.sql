select stage, is_current from wake.stages
