"""Does an interviewer's unspoken theory change how a model describes itself?"""
